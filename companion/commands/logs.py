"""A server's log, which says where a fault happened but holds no code, token or name."""

import logging
import threading
import traceback

OUR_LOG = "kumakuku"
# The words of any other, such as Flask's or asyncio's, may quote an address or a page.
_FIXED_WORDS = (OUR_LOG, "uvicorn.error")


class _WithoutValues(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        words = str(record.msg).strip() if record.name in _FIXED_WORDS else f"in {record.name}.{record.funcName}"
        error = record.exc_info and record.exc_info[1]
        return f"{record.levelname}: {words}{_traceback(error) if error else ''}"


def _traceback(error: BaseException) -> str:
    """Each exception's kind and lines of code, without its message."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "".join(
        f"\nTraceback (most recent call last):\n{''.join(traceback.format_tb(each.__traceback__))}{type(each).__name__}"
        for each in reversed(chain)
    )


def keep_logs_clean() -> None:
    (handler := logging.StreamHandler()).setFormatter(_WithoutValues())
    logging.basicConfig(handlers=[handler])
    threading.excepthook = lambda fault: logging.getLogger("threading").error("", exc_info=fault.exc_value)
