"""What this package raises."""

from .enums import DisconnectReason, Result


class LibraryError(OSError):
    """libriposte is missing, or is not one that this package can use."""


class Error(Exception):
    """A call has failed. The message is the SDK's."""

    def __init__(self, code: Result, text: str) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    def __str__(self) -> str:
        return self.text


class ConnectionLost(Error):
    """The client was refused or dropped while it waited for something."""

    def __init__(self, reason: DisconnectReason, text: str) -> None:
        super().__init__(Result.ERROR_NOT_PLAYING, text)
        self.args = (reason, text)
        self.reason = reason
