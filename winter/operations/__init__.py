"""The year's turning is here. `playing` and `marking` hold what happens in between."""

from winter.operations.turning import close_winter, open_winter, put_off_winter, reopen_winter
from winter.operations.whole import pass_whole_winter

__all__ = ["close_winter", "open_winter", "pass_whole_winter", "put_off_winter", "reopen_winter"]
