"""Fine-tunes the teacher on labelled text, then teaches the student from the labels and the teacher's answers."""

import argparse
import gc
import os
import random
import time
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.pool import Pool
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

import gold
from corpus import Corpus
from example import HARMLESS, TAGS
from model import Encoder
from tokens import PADDING, packed

# By the method of `Corpus` that draws them, the shares of the teacher's examples and of the student's.
SHARES = {
    "public": (16, 7),
    "transcribed": (1, 1.5),
    "fragment": (24, 24),
    "entry": (15, 20),
    "prose": (9, 8),
    "comment": (2, 2),
    "paper": (2, 1.5),
    "record": (3, 3),
    "european": (3, 3),
    "indian": (7, 7),
    "interface": (12, 16),
    "web": (16, 30),
    "document": (5, 8),
    "cutting": (4, 6),
}
TEACHER_SHARES, STUDENT_SHARES = ({kind: float(pair[at]) for kind, pair in SHARES.items()} for at in (0, 1))
SHARD = 5000
# Where a token has a label, its weight in the student's target. The rest is the teacher's answer.
LABEL_WEIGHT = 0.6
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

# Forked workers inherit these, which are too large to send them.
inherited: list[tuple[Corpus, Tokenizer]] = []


def workers(corpus: Corpus, tokenizer: Tokenizer) -> Pool:
    inherited.append((corpus, tokenizer))
    # Or each worker's collector would copy all that it inherits.
    gc.freeze()
    return get_context("fork").Pool(initializer=os.nice, initargs=(10,))


def shard(seed: int, shares: dict[str, float]) -> NDArray[np.int32]:
    corpus, tokenizer = inherited[0]
    random.seed(seed)
    return packed((corpus.draw(shares) for _ in range(SHARD)), tokenizer)


class Recaser:
    """Puts some examples in lower case, capitals or title case, which changes their shapes and nothing else."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        pieces = sorted(tokenizer.get_vocab(), key=tokenizer.token_to_id)
        self.capitals = torch.tensor([min(2, sum(map(str.islower, piece))) for piece in pieces], device=DEVICE)
        self.initial = torch.tensor([piece[0] == "▁" and piece[1:2].islower() for piece in pieces], device=DEVICE)

    def __call__(self, ids: Tensor, shapes: Tensor, positions: Tensor) -> Tensor:
        lot = torch.rand(ids.shape, device=DEVICE).gather(1, (positions == 0).cumsum(-1) - 1)
        capitals = torch.where(lot < 0.21, self.initial[ids], shapes % 3)
        capitals = torch.where(lot < 0.17, self.capitals[ids], capitals)
        return shapes - shapes % 3 + capitals * (lot > 0.11)


def fit(
    model: Encoder, rows: Tensor, targets: Callable[[Tensor], Tensor], recase: Recaser, plan: tuple[int, int, float]
) -> None:
    steps, batch, rate = plan
    optimiser = torch.optim.AdamW(model.parameters(), rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(20 * (step + 1) / steps, 1 - step / steps))
    started = time.monotonic()
    model.train()
    order = torch.cat([torch.randperm(len(rows), device=DEVICE) for _ in range(1 + steps * batch // len(rows))])
    for step, chosen in enumerate(order.split(batch)[:steps]):
        ids, shapes, positions, _ = rows[chosen].long().permute(2, 0, 1).contiguous()
        target = targets(chosen)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            logits = model(ids, recase(ids, shapes, positions), positions)
        loss = -(target * logits.log_softmax(-1)).sum() / target.sum()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % max(1, steps // 8) == 0:
            print(f"step {step}: loss {loss.item():.4f} after {time.monotonic() - started:.0f} s", flush=True)


def answers(model: Encoder, rows: Tensor) -> Tensor:
    model.eval()
    with torch.no_grad(), torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        parts = [
            model(*part.long().unbind(-1)[:3]).softmax(-1).bfloat16()
            for part in rows.split(512 if DEVICE == "cuda" else 8)
        ]
    return torch.cat(parts)


def one_hot(labels: Tensor) -> Tensor:
    return functional.one_hot(labels.long().clamp(min=0), len(TAGS)) * (labels >= 0)[..., None]


def report(model: Encoder, development: dict[str, Tensor]) -> None:
    for name, rows in development.items():
        labels, personal = rows[..., 3], answers(model, rows)[..., HARMLESS:].sum(-1)
        for threshold in (0.1, 0.3, 0.5):
            hidden = (personal > threshold) & (labels >= 0)
            recall, precision = hidden[labels >= HARMLESS].float().mean(), (labels[hidden] > 0).float().mean()
            print(f"{name} tokens over {threshold}: recall {recall:.3f}, precision {precision:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files")
    parser.add_argument("work", type=Path)
    parser.add_argument("--teacher-steps", type=int, default=2000)
    parser.add_argument("--student-steps", type=int, default=10_000)
    parser.add_argument(
        "--batch", type=int, default=128, help="the teacher's rows a step; the student takes twice that"
    )
    parser.add_argument("--shards", type=int, default=480, help=f"sets of {SHARD} examples for the student")
    options = parser.parse_args()

    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.manual_seed(1)
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokenizer = Tokenizer.from_file(str(options.work / "tokenizer.json"))
    corpus = Corpus(options.data, options.work)
    corpus.read(options.work)
    with workers(corpus, tokenizer) as pool:
        for_teacher = pool.starmap(shard, [(-seed, TEACHER_SHARES) for seed in range(1, 2 + options.shards // 5)])
        for_student = pool.starmap_async(shard, [(1000 + seed, STUDENT_SHARES) for seed in range(options.shards)])
        development = {
            name: torch.tensor(packed(gold.split(options.data, name)[1], tokenizer), device=DEVICE)
            for name in gold.SETS[:2]
        }
        recase = Recaser(tokenizer)
        rows = torch.tensor(np.concatenate(for_teacher), device=DEVICE)
        teacher = Encoder(options.work / "teacher.safetensors").to(DEVICE)
        fit(
            teacher,
            rows,
            lambda chosen: one_hot(rows[chosen, :, 3]),
            recase,
            (options.teacher_steps, options.batch, 6e-5),
        )
        report(teacher, development)
        rows = torch.tensor(np.concatenate(for_student.get()), device=DEVICE)

    taught = answers(teacher, rows)

    def blended(chosen: Tensor) -> Tensor:
        labels = rows[chosen, :, 3, None]
        known = LABEL_WEIGHT * one_hot(labels[..., 0])
        return (known + (1 - known.sum(-1, keepdim=True)) * taught[chosen]) * (labels != PADDING)

    student = Encoder(options.work / "student.safetensors").to(DEVICE)
    fit(student, rows, blended, recase, (options.student_steps, 2 * options.batch, 4e-4))
    save_file(student.state_dict(), options.work / "trained.safetensors")
    report(student, development)


if __name__ == "__main__":
    main()
