"""What can go wrong in the local stack."""

from typing import Any


class LocalError(Exception):
    """A problem that the person who runs the server can mend. The message says how."""


class StorageFailure(LocalError):
    """The disk refused a read or a write. Nothing of the transaction was kept."""


class Damage(StorageFailure):
    """Stored data is not as it was written."""

    def __init__(self, what: object, cause: str) -> None:
        super().__init__(what, cause)

    def __str__(self) -> str:
        what, cause = self.args
        return (
            f"{what} is damaged ({cause}). `hegemon admin restore FILE` brings back a sound backup."
        )


class AwsError(Exception):
    """An error answer of an AWS service, which botocore raises as a `ClientError`."""

    def __init__(self, code: str, message: str, status: int = 400, **fields: Any) -> None:
        super().__init__(f"{code}: {message}")
        self.status = status
        self.response = {**fields, "Error": {"Code": code, "Message": message}}
