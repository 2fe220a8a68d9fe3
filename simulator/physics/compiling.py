"""How the simulator's kernels are compiled, and how their cache is kept fresh.

numba stamps a cached function with its own file alone, although the machine code holds copies of
its callees and constants from other files. Here the stamp covers every source file of the
physics, and of the function's own package.
"""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])

PHYSICS = Path(__file__).resolve().parent


def compiled(function: Function) -> Function:
    """Compile a function to run without the GIL, with arithmetic exactly as it is written."""
    return _compile(function)


def kernel(function: Function) -> Function:
    """Like `compiled`, for a function that makes no arrays, and so need count no references."""
    return _compile(function, _nrt=False)


def inlined(function: Function) -> Function:
    """A `kernel` that only other kernels call. It is compiled into them, and cached with them."""
    options = {"_nrt": False, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, _jit(**options)(function))


def _jit(**options: Any) -> Any:
    options["no_cfunc_wrapper"] = True  # It is slow to compile, and nothing calls from C.
    return numba.njit(nogil=True, error_model="numpy", **options)


def _compile(function: Function, **options: Any) -> Function:
    try:
        return cast(Function, _jit(cache=True, **options)(function))
    except RuntimeError:  # No folder can be written to, so each process compiles for itself.
        return cast(Function, _jit(**options)(function))


@cache
def _fingerprint(folder: Path) -> bytes:
    return sha256(b"".join(file.read_bytes() for file in sorted(folder.rglob("*.py")))).digest()


class _WholePackageStamp:
    _py_file: str

    def get_source_stamp(self) -> tuple[bytes, bytes]:
        return _fingerprint(PHYSICS), _fingerprint(Path(self._py_file).resolve().parent)


class ChosenFolder(_WholePackageStamp, caching.UserProvidedCacheLocator):
    """`NUMBA_CACHE_DIR`, if it is set."""


class BesideTheSource(_WholePackageStamp, caching.InTreeCacheLocator):
    """`__pycache__`, if it can be written to."""


class UsersFolder(_WholePackageStamp, caching.UserWideCacheLocator):
    """The user's own cache folder, for a read-only install."""


numba.config.CACHE_LOCATOR_CLASSES = ",".join(  # type: ignore[attr-defined]
    f"{__name__}.{locator.__name__}" for locator in (ChosenFolder, BesideTheSource, UsersFolder)
)
