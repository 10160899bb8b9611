"""A run's state after a step, in one safetensors file that is replaced whole."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from qa_model.networks.weights import trained
from qa_model.reading.records import ModelError


@dataclass(frozen=True)
class Checkpoint:
    """`run` identifies the recipe and data, so that no other run resumes from this file."""

    path: Path
    run: str

    def save(
        self,
        step: int,
        model: torch.nn.Module,
        optimizer: torch.optim.Optimizer,
        scaler: torch.GradScaler | None,
    ) -> None:
        """`scaler` scales the loss in fp16, and is None in any other precision."""
        tensors = {f"model/{name}": weight for name, weight in trained(model).items()}
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
        part = self.path.with_suffix(".part")
        on_cpu = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
        scaling = json.dumps(scaler.state_dict() if scaler else {})
        save_file(on_cpu, part, metadata={"step": str(step), "run": self.run, "scaler": scaling})
        part.replace(self.path)

    def steps_done(self) -> int:
        if not self.path.exists():
            return 0
        metadata = self._metadata()
        if metadata.get("run") != self.run:
            raise ModelError(
                f"{self.path} is from a run with another recipe or other data. "
                "Delete it to start again, or choose another --output."
            )
        return int(metadata["step"])

    def restore_model(self, model: torch.nn.Module) -> None:
        model.load_state_dict(self._part("model/"), strict=False)

    def restore_optimizer(self, optimizer: torch.optim.Optimizer) -> None:
        state: defaultdict[int, dict[str, torch.Tensor]] = defaultdict(dict)
        for key, value in self._part("optimizer/").items():
            index, name = key.split("/")
            state[int(index)][name] = value
        optimizer.load_state_dict({**optimizer.state_dict(), "state": dict(state)})

    def restore_scaler(self, scaler: torch.GradScaler | None) -> None:
        """A run that was stopped in another precision left none, and the scaler starts afresh."""
        if scaler and (state := json.loads(self._metadata().get("scaler", "{}"))):
            scaler.load_state_dict(state)

    def _metadata(self) -> dict[str, str]:
        try:
            with safe_open(self.path, "pt") as file:
                return file.metadata() or {}
        except SafetensorError as error:
            raise ModelError(f"{self.path} is damaged. Delete it to start again.") from error

    def _part(self, prefix: str) -> dict[str, torch.Tensor]:
        stored = load_file(self.path)
        return {k.removeprefix(prefix): v for k, v in stored.items() if k.startswith(prefix)}
