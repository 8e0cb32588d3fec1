"""Teaches the base the roles and the labels, on one thread. Its own answers on plain text keep it from forgetting."""

import argparse
import hashlib
import os
import random
import time
from pathlib import Path

import onnx
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from base import base_weights
from corpus import Corpus
from example import HARMLESS, TAGS, Sample
from export import exported
from model import Encoder
from personal import Personal
from tokens import PADDING, packed

# By the method of `Corpus` that draws them, the shares of plain text.
PLAIN_SHARES = {
    "public": 28.0,
    "transcribed": 1,
    "fragment": 26,
    "entry": 22,
    "prose": 12,
    "comment": 3,
    "paper": 7,
    "record": 7,
    "european": 3,
    "indian": 7,
    "interface": 18,
    "reference": 6,
    "cutting": 6,
}
STEPS = 2400
PLAIN_ROWS, PERSONAL_ROWS = 3, 6
# In plain text, the weight of a token's tag in its target. The rest is the base's answer.
TAG_WEIGHT = 0.4
# On a person's pages, a missed token costs this many false alarms.
MISS_WEIGHT = 1.5
# A word is seen seldom and a role starts from nothing, so both learn faster than the layers.
RATE, RATES = 1.5e-4, {"words.weight": 4e-4, "roles.weight": 1.5e-3}
CHECKPOINT_EVERY = 300


class Recaser:
    """Puts some samples in lower case, capitals or title case, which changes their shapes and nothing else."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        pieces = sorted(tokenizer.get_vocab(), key=tokenizer.token_to_id)
        self.capitals = torch.tensor([min(2, sum(map(str.islower, piece))) for piece in pieces])
        self.initial = torch.tensor([piece[0] == "▁" and piece[1:2].islower() for piece in pieces])

    def __call__(self, ids: Tensor, shapes: Tensor, positions: Tensor) -> Tensor:
        lot = torch.rand(ids.shape).gather(1, (positions == 0).cumsum(-1) - 1)
        capitals = torch.where(lot < 0.21, self.initial[ids], shapes % 3)
        capitals = torch.where(lot < 0.17, self.capitals[ids], capitals)
        return shapes - shapes % 3 + capitals * (lot > 0.11)


def batches(corpus: Corpus, tokenizer: Tokenizer, steps: int) -> Tensor:
    """For each step, its rows of plain text and then those of personal pages."""
    draws = ((lambda: Sample(corpus.draw(PLAIN_SHARES)), PLAIN_ROWS), (Personal(corpus).draw, PERSONAL_ROWS))
    parts = [torch.tensor(packed(draw, steps * rows, tokenizer)) for draw, rows in draws]
    return torch.cat([part[torch.randperm(len(part))].unflatten(0, (steps, -1)) for part in parts], 1)


def loss(logits: Tensor, tags: Tensor, earlier: Tensor) -> Tensor:
    logs = logits.log_softmax(-1)
    known = functional.one_hot(tags.clamp(min=0), len(TAGS)) * (tags >= 0)[..., None]
    blend = TAG_WEIGHT * known[:PLAIN_ROWS]
    plain = (blend + (1 - blend.sum(-1, keepdim=True)) * earlier) * (tags[:PLAIN_ROWS, :, None] != PADDING)
    # The pages do not mark places and firms, so there any harmless tag is right.
    harmless = logs[PLAIN_ROWS:, :, :HARMLESS].logsumexp(-1, keepdim=True).expand(-1, -1, HARMLESS)
    merged = torch.cat([harmless, MISS_WEIGHT * logs[PLAIN_ROWS:, :, HARMLESS:]], -1)
    return -((plain * logs[:PLAIN_ROWS]).sum() + (known[PLAIN_ROWS:] * merged).sum()) / tags.numel()


def save(model: Encoder, path: Path) -> None:
    unfinished = path.with_suffix(".part")
    onnx.save(exported({name: weight.numpy() for name, weight in model.state_dict().items()}), unfinished)
    unfinished.replace(path)


def fit(steps: Tensor, recase: Recaser, out: Path) -> None:
    base, model = Encoder(base_weights()).eval().requires_grad_(False), Encoder(base_weights())
    # The words' sparse gradient adds into this one, which spares a large allocation in each step.
    model.words.weight.grad = torch.zeros_like(model.words.weight)
    groups = [{"params": [weight], "lr": RATES.get(name, RATE)} for name, weight in model.named_parameters()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    count = len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(30 * (step + 1) / count, 1 - step / count))
    losses = []
    for step, rows in enumerate(steps, 1):
        ids, shapes, positions, tags = rows.long().permute(2, 0, 1).contiguous()
        earlier = base(ids[:PLAIN_ROWS], shapes[:PLAIN_ROWS], positions[:PLAIN_ROWS]).softmax(-1)
        error = loss(model(ids, recase(ids, shapes, positions), positions), tags, earlier)
        error.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad(set_to_none=False)
        schedule.step()
        losses.append(error.item())
        if step % CHECKPOINT_EVERY == 0 or step == count:
            save(model, out)
            print(f"step {step}: loss {sum(losses) / len(losses):.4f}, {time.process_time():.0f} s of CPU", flush=True)
            losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files")
    parser.add_argument("work", type=Path, help="the folder with pools.json")
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()

    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    random.seed(1)
    tokenizer = Tokenizer.from_file(str(Path(__file__).parents[1] / "tokenizer.json"))
    steps = batches(Corpus(options.data, options.work), tokenizer, options.steps)
    print(f"rows: SHA-256 {hashlib.sha256(steps.numpy().tobytes()).hexdigest()}", flush=True)
    fit(steps, Recaser(tokenizer), options.out)
    print(f"{options.out}: SHA-256 {hashlib.sha256(options.out.read_bytes()).hexdigest()}")


if __name__ == "__main__":
    main()
