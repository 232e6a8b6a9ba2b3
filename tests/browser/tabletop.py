"""Fingers on a table game."""


def spot(phone, x, y):
    """Where a point of the table, in cm, is on the screen."""
    return phone.page.evaluate(
        """([x, y]) => {
            const toScreen = document.querySelector("#space").getScreenCTM();
            const at = new DOMPoint(x, y).matrixTransform(toScreen);
            return [at.x, at.y];
        }""",
        [x, y],
    )


def stroke(phone, *points):
    phone.drag(*(spot(phone, *point) for point in points))


def tab(phone, name):
    phone.tap(phone.page.locator("#tabs").get_by_role("link", name=name))


def paste(phone, text):
    """A tap in the box, a long press, and Paste."""
    phone.gestures += 2
    phone.type("Army list", text)
    phone.tap("Read the list")
