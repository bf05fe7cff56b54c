"""The perceptron that the scan stages run, its optimiser, and its form in a file."""

import base64
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

Stored = list[dict[str, Any]]

WARM_UP_STEPS = 20
WEIGHT_DECAY = 0.05


class Layers(nn.Module):
    """An entry and a residual layer, both rectified, then a linear exit. Each is normalised while it learns."""

    def __init__(self, inputs: int, width: int, outputs: int, is_exit_scaled: bool = True) -> None:
        super().__init__()
        self.linear = [nn.Linear(*shape, bias=False) for shape in ((inputs, width), (width, width), (width, outputs))]
        self.norms = [nn.BatchNorm1d(width), nn.BatchNorm1d(width), nn.BatchNorm1d(outputs, affine=is_exit_scaled)]
        self.parts = nn.ModuleList([*self.linear, *self.norms])

    def forward(self, inputs: Tensor) -> Tensor:
        # Several times as fast where the processor has it, and many times slower elsewhere.
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            hidden = self.norms[0](self.linear[0](inputs)).relu()
            hidden = hidden + self.norms[1](self.linear[1](hidden)).relu()
            outputs = self.linear[2](hidden)
        return torch.as_tensor(self.norms[2](outputs.float()))

    def fit(self, loss: Callable[[], Tensor], steps: int, rate: float) -> Stored:
        """By Muon, which needs far fewer steps here than Adam."""
        optimisers = [
            torch.optim.Muon([own.weight for own in self.linear], rate, WEIGHT_DECAY, momentum=0.9),
            torch.optim.Adam([number for norm in self.norms for number in norm.parameters()], 0.01),
        ]

        def share(step: int) -> float:
            return min(1, (step + 1) / WARM_UP_STEPS, 1.5 * (1 - step / steps))

        schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, share) for optimiser in optimisers]
        for _ in range(steps):
            self.zero_grad()
            torch.autograd.backward(loss())
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
        self.eval()
        return [stored(linear, norm) for linear, norm in zip(self.linear, self.norms, strict=True)]


@torch.no_grad()
def stored(linear: nn.Linear, norm: nn.BatchNorm1d) -> dict[str, Any]:
    """With the normalisation folded in, and a byte a weight."""
    bias, at_one = norm(torch.arange(2.0)[:, None].expand(2, norm.num_features))
    weights = linear.weight * (at_one - bias)[:, None]
    scales = weights.abs().amax(1).clamp_min(1e-5)
    packed = (127 * weights / scales[:, None]).round().to(torch.int8).numpy().tobytes()
    numbers = {
        name: [round(own, 5) for own in values.tolist()] for name, values in (("scales", scales), ("bias", bias))
    }
    return {"weights": base64.b64encode(packed).decode(), **numbers}
