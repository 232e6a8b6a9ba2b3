"""Files that people save or type: army lists, maps and sheets."""

import json
import unicodedata

from companion.decoding import refuse_large
from companion.values import BadInput


def text_of(data: bytes | str) -> str:
    """A file or a paste as text, with plain line ends and each accent in one spelling."""
    refuse_large(len(data))
    try:
        # Any kind of Unicode. Older code pages cannot be told apart, and a guess garbles names.
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise BadInput(
            'it is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as "CSV UTF-8")',
            f"line {line}",
        ) from None
    if "\0" in text:
        raise BadInput('it is not plain text; save it as text, or in a spreadsheet as "CSV UTF-8"')
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
