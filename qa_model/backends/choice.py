"""The back ends, and which of them this machine gets."""

import ctypes
import sys
from enum import StrEnum

CUDA_DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"


class Backend(StrEnum):
    ONNX = "onnx"
    PYTORCH = "pytorch"
    CUDA = "cuda"

    @property
    def description(self) -> str:
        return {
            Backend.ONNX: "ONNX Runtime on the CPU in int8",
            Backend.PYTORCH: "PyTorch on the CPU in full precision",
            Backend.CUDA: "PyTorch on CUDA in half precision",
        }[self]


def best_backend() -> Backend:
    return Backend.CUDA if has_gpu() else Backend.ONNX


def has_gpu() -> bool:
    """Whether PyTorch can use a GPU. It is imported only where NVIDIA's driver sees one."""
    if not _driver_sees_a_gpu():
        return False
    import torch

    return torch.cuda.is_available()


def _driver_sees_a_gpu() -> bool:
    try:
        return ctypes.CDLL(CUDA_DRIVER).cuInit(0) == 0  # it fails where no device is visible
    except OSError:
        return False
