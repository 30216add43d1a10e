"""Numba's cache of compiled kernels, made safe to lose: any fault in it costs only a compile."""

import pickle
from contextlib import suppress
from typing import Any
from zlib import crc32

from numba.core.caching import FunctionCache
from numba.core.serialize import dumps


class CheckedFiles:
    """Numba's files for one kernel, with a checksum, since it would run damaged machine code."""

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> Any:
        entry = self._files.load(key)
        if entry is None or crc32(entry[1]) != entry[0]:
            return None
        # After a failed write, the index may point to an older file that holds another entry.
        saved_key, code = pickle.loads(entry[1])
        return code if saved_key == key else None

    def save(self, key: object, code: object) -> None:
        data = dumps((key, code))
        self._files.save(key, (crc32(data), data))

    def flush(self) -> None:
        self._files.flush()

    def index(self) -> Any:
        return self._files._load_index()


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, kernel: object) -> None:
        super().__init__(kernel)
        self._cache_file: CheckedFiles = CheckedFiles(self._cache_file)

    def has_entries(self) -> bool:
        with suppress(Exception):  # a damaged index
            return bool(self._cache_file.index())
        return False

    def load_overload(self, signature: object, context: object) -> Any:
        """Without first setting up all of the compiler, which takes far longer than loading."""
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, compiled)
