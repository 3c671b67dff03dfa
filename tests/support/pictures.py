"""A made-up map on which every room, and every secret, has a colour of its own."""

import json
from base64 import b64decode
from io import BytesIO
from secrets import token_hex

from PIL import Image, ImageDraw

SIZE = (900, 600)
ROOMS = {
    "Gate": ((40, 40, 200, 160), (200, 0, 0)),
    "Hall": ((300, 40, 300, 240), (0, 160, 0)),
    "Crypt": ((660, 40, 200, 160), (0, 0, 200)),
    "Well": ((300, 360, 200, 200), (200, 160, 0)),
    # It reaches into the hall, as a room behind a false wall would.
    "Niche": ((540, 220, 120, 120), (0, 160, 200)),
}
SECRET_DOOR = ((320, 60, 30, 30), (255, 0, 255))
COLOURS = {colour: name for name, (_, colour) in {**ROOMS, "secret door": SECRET_DOOR}.items()}


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def map_image():
    image = Image.new("RGB", SIZE, "white")
    for (x, y, width, height), colour in (*ROOMS.values(), SECRET_DOOR):
        ImageDraw.Draw(image).rectangle((x, y, x + width - 1, y + height - 1), colour)
    return image


def corners(box):
    x, y, width, height = box
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]


def things_in(data):
    """What has a pixel in a file. Transparent pixels count, as anyone can look under them."""
    colours = {colour for _, colour in Image.open(BytesIO(data)).convert("RGB").getcolors(2**24)}
    return {COLOURS[each] for each in colours if each in COLOURS}


async def upload(wire, data, **args):
    id = token_hex(8)
    request = {"type": "query", "id": id, "what": "upload_picture", "args": args}
    whole = json.dumps(request).encode() + b"\n" + data
    part = {"type": "part", "id": id, "key": token_hex(16), "size": len(whole)}
    reply = {"type": "uploaded", "offset": 0}
    while reply["type"] == "uploaded":
        at = reply["offset"]
        header = json.dumps(part | {"offset": at}).encode()
        await wire.socket.send(header + b"\n" + whole[at : at + 2**20])
        reply = await wire.reply(id)
    return reply


async def add_picture(wire, name, data):
    found = (await upload(wire, data))["data"]
    del found["pages"]
    await wire.play("add_picture", name=name, **found)
    return found["file"]


async def fetch(wire, file):
    """A picture's bytes, or None if this viewer is refused it."""
    reply = await wire.ask("query", what="picture", args={"file": file})
    assert reply["type"] == "result" or reply["code"] == "not_found", reply
    return b64decode(reply["data"]["base64"]) if reply["type"] == "result" else None


async def exported(wire):
    pages = [await wire.query("export")]
    while pages[-1]["next"]:
        pages.append(await wire.query("export", **pages[-1]["next"]))
    return "".join(page["text"] for page in pages).encode()
