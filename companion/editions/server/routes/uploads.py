"""An upload that the disk will not take."""

from flask import Blueprint, Response, request

from ....storage.database import StorageError
from ....web.views.errors import refuse

blueprint = Blueprint("uploads", __name__)


@blueprint.app_errorhandler(OSError)
def no_room(error: OSError) -> Response:
    """A large upload waits in a temporary file, which is written as the form is read."""
    if request.mimetype != "multipart/form-data":
        raise error
    return refuse(StorageError("storage.upload"))
