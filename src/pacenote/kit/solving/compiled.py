"""Numba, as every kernel uses it. Import this late: Numba is slow to import."""

import hashlib
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that Python calls. It is cached on disk, and lets other threads run."""
    compiled: Any = njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # There is nowhere to write the cache.
        compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only kernels call, which is quicker to do."""
    unwrapped: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, njit(error_model="numpy", **unwrapped)(function))


class _Cache(FunctionCache):
    """Numba watches only a kernel's own file, but compiles in whatever it reads from others."""

    def _index_key(self, sig: Any, codegen: Any) -> tuple[object, ...]:
        reads = [*_arguments(sig), *_function(self._py_func, set()), inspect.getsource(kernel)]
        return codegen.magic_tuple(), hashlib.sha256("\n".join(reads).encode()).hexdigest()


def _arguments(kinds: Iterable[Any]) -> Iterator[str]:
    """A named tuple's type prints without its fields, whose order is compiled in."""
    for kind in kinds:
        yield f"{kind} {getattr(kind, 'fields', '')}"
        yield from _arguments(getattr(kind, "types", ()))


def _function(function: FunctionType, seen: set[object]) -> Iterator[str]:
    yield inspect.getsource(function)
    yield from _value(function.__defaults__, [], seen)
    names = sorted(set(_names(function.__code__)))
    yield from _members(function.__globals__, names, seen)


def _names(code: CodeType) -> Iterator[str]:
    """These are the globals and attributes that it names, in its comprehensions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _members(scope: dict[str, Any], names: list[str], seen: set[object]) -> Iterator[str]:
    for name in names:
        if name in scope and (id(scope), name, *names) not in seen:
            seen.add((id(scope), name, *names))
            yield name
            yield from _value(scope[name], names, seen)


def _value(value: Any, names: list[str], seen: set[object]) -> Iterator[str]:
    if isinstance(value, ModuleType):
        yield f"{value.__name__} {getattr(value, '__version__', '')}"
        if value is not np:  # Its members are loaded lazily, so they differ between processes.
            yield from _members(vars(value), names, seen)
    elif hasattr(value, "py_func"):
        yield from _function(value.py_func, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        for item in value:
            yield from _value(item, names, seen)
    elif callable(value):
        yield f"{value.__name__} {getattr(value, '_fields', '')}"
    else:
        yield repr(value)
