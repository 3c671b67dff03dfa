"""How much each kind of client may upload."""

from rollbook.server.frames import PART_BYTES
from rollbook.server.settings import Settings
from rollbook.server.transport import validation
from rollbook.server.transport.uploads import Uploads


class UploadRooms:
    """A room for each kind of client, so that strangers and players cannot fill the referees'."""

    def __init__(self, settings: Settings) -> None:
        room, oversized = settings.max_uploading_bytes, validation.oversized(settings).message
        self.referees = Uploads(validation.largest(settings), room, oversized)
        self.other_roles = Uploads(settings.max_frame_bytes, room // 8, oversized)
        # Whoever has not joined can only be opening an export, which follows its short request.
        self.unjoined = Uploads(
            settings.max_open_bytes + PART_BYTES,
            settings.max_opened_bytes,
            f"An export may be at most {settings.max_open_bytes:,} bytes here; use rollbook replay",
        )
