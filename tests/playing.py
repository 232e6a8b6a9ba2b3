"""Two small games, and a way to play them through the JSON routes."""

from itertools import count

_keys = count()


def table(**changes):
    """The guard and the orks have passed each other, so both are cut off."""
    formations = [
        ("guard", "red", "Guard", [[90, 70], [94, 70]]),
        ("tanks", "red", "Tanks", [[20, 10], [24, 10]]),
        ("orks", "blue", "Orks", [[90, 50], [94, 50]]),
        ("bikes", "blue", "Bikes", [[160, 110], [164, 110]]),
    ]
    return {
        "kind": "table",
        "sides": [
            {"id": "red", "name": "Red", "line": "south"},
            {"id": "blue", "name": "Blue", "line": "north"},
        ],
        "formations": [
            {"id": id, "side": side, "name": name, "units": [{"at": at} for at in spots]}
            for id, side, name, spots in formations
        ],
    } | changes


def hex_map(**changes):
    return {
        "kind": "hex",
        "sides": [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}],
        "map": {
            "terrain": ["......", "......", "~~~~~~"],
            "rails": [[[0, 0], [1, 0], [2, 0]]],
            "sources": [{"side": "red", "at": [0, 0]}],
        },
        "control": ["111222", "111222", "......"],
        "units": [
            {"id": "army", "side": "red", "name": "Army", "at": [1, 0]},
            {"id": "corps", "side": "red", "name": "Corps", "at": [1, 1]},
            {"id": "pocket", "side": "blue", "name": "Pocket", "at": [5, 0]},
        ],
    } | changes


def move(id, x=40, y=20):
    """Of a formation of two units."""
    return {"type": "move", "id": id, "to": [[x, y], [x + 4, y]]}


def mark(id, markers):
    return {"type": "mark", "id": id, "markers": markers}


UNDO, REDO, END_PHASE = {"type": "undo"}, {"type": "redo"}, {"type": "apply_lines"}


class Game:
    def __init__(self, client, position=None, referee=None):
        self.client = client
        if referee:
            self.tokens = {"referee": referee}
            return
        reply = client.post("/api/games", json=position or table())
        assert reply.status_code == 201, reply.json
        tokens = reply.json["tokens"]
        self.tokens = tokens["sides"] | {"referee": tokens["referee"], "watch": tokens["watch"]}

    def send(self, action, who="referee", **envelope):
        """The reply. The key is new and the version the latest, unless they are given."""
        body = {"key": f"key {next(_keys)}", "version": self.version, "action": action} | envelope
        return self.client.post(f"/api/games/{self.tokens[who]}/actions", json=body)

    def play(self, *actions, who="referee"):
        for action in actions:
            reply = self.send(action, who)
            assert reply.status_code == 200, reply.json
        return self

    def read(self, who="referee"):
        return self.client.get(f"/api/games/{self.tokens[who]}").json

    def path(self, page="", who="referee"):
        return f"/g/{self.tokens[who]}{page}"

    def get(self, page="", who="referee"):
        return self.client.get(self.path(page, who))

    @property
    def version(self):
        return self.read()["version"]

    @property
    def position(self):
        return self.read()["position"]

    def piece(self, id):
        position = self.position
        return next(p for p in position.get("formations") or position["units"] if p["id"] == id)
