# [example]
"""A quantized linear layer for PyTorch.    python3 linear.py PREFIX/lib/liblayergemm.so"""
import ctypes
import sys
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_size_t, c_void_p

import torch


def fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


class Problem(ctypes.Structure):  # LayergemmProblem
    _fields_ = (fields(c_int64, "m n k batch") + fields(c_void_p, "a b c d")
                + fields(c_int64, "lda ldb ldc stride_a stride_b stride_c")
                + fields(c_int32, "layout a_type out_type relu") + fields(c_double, "alpha beta")
                + fields(c_void_p, "row_scale col_scale bias"))


RC, F32 = 0, 3
library = ctypes.CDLL(sys.argv[1])
library.layergemm_problem.argtypes = [c_int32, c_int64, c_int64, c_int64]
library.layergemm_problem.restype = Problem
library.layergemm_multiply.argtypes = [c_void_p, c_void_p, c_size_t, c_void_p]
library.layergemm_message.restype = c_char_p


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(library.layergemm_message(status).decode())


def quantize(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scale = rows.abs().amax(dim=1).clamp(min=1e-30).float() / 127
    return (rows / scale[:, None]).round().to(torch.int8).contiguous(), scale


class QuantizedLinear(torch.nn.Module):
    """Stands in for a torch.nn.Linear that has a bias, on the current GPU."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.weight, self.scale = quantize(linear.weight.detach())  # N rows of K: layout RC
        self.bias = linear.bias.detach().float()

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        (n, k), (a, row_scale) = self.weight.shape, quantize(x)
        assert a.shape[1:] == (k,) and a.is_cuda
        y = torch.empty(len(a), n, dtype=torch.float32, device=a.device)
        p = library.layergemm_problem(RC, len(a), n, k)
        p.a, p.b, p.d, p.out_type = a.data_ptr(), self.weight.data_ptr(), y.data_ptr(), F32
        p.row_scale, p.col_scale, p.bias = (v.data_ptr() for v in (row_scale, self.scale, self.bias))
        size = c_size_t()
        check(library.layergemm_workspace_bytes(byref(p), byref(size)))
        workspace = torch.empty(size.value, dtype=torch.uint8, device=a.device)
        stream = torch.cuda.current_stream().cuda_stream
        check(library.layergemm_multiply(byref(p), workspace.data_ptr(), size, stream))
        return y


layer = QuantizedLinear(torch.nn.Linear(4096, 4096, device="cuda"))
x = torch.randn(512, 4096, device="cuda")
a, row_scale = quantize(x)
sums = torch._int_mm(a, layer.weight.t())
assert torch.equal(layer(x), (row_scale[:, None] * layer.scale) * sums + layer.bias)
assert torch.equal(layer(x[:3]), layer(x)[:3])  # _int_mm refuses so few rows
print("equal to torch._int_mm and its scaling, bit for bit")
# [example]
