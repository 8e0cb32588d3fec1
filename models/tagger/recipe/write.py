"""Has a small language model write English in the manner of web pages, letters and comments."""

import argparse
import json
import random
from pathlib import Path

import torch
from faker import Faker
from transformers import AutoModelForCausalLM, AutoTokenizer

from lists import lists

LOCALES = ("en_US", "en_IN", "en_GB")


def request(people: Faker) -> str:
    words = lists()
    who = random.choice(
        (
            "",
            "",
            f" for {people.name()}, who lives at {people.street_address()}",
            f" for {people.name()}",
            f" from {people.first_name()} to {people.name()}",
            f" that mentions {people.name()} and {people.company()}",
        )
    )
    document, topic = random.choice(words["prompt_document"]), random.choice(words["prompt_topic"])
    ask = f"Write a {document} about {topic}{who}."
    return f"<|im_start|>user\n{ask}<|im_end|>\n<|im_start|>assistant\n"


def opening(people: Faker) -> str:
    return people.first_name() if random.random() < 0.1 else random.choice(lists()["prompt_opening"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("out", type=Path)
    parser.add_argument("--chat", action="store_true", help="ask for documents, rather than continue openings")
    parser.add_argument("--batches", type=int, required=True)
    parser.add_argument("--batch", type=int, default=2048)
    parser.add_argument("--tokens", type=int, default=128)
    options = parser.parse_args()

    random.seed(1)
    torch.manual_seed(1)
    Faker.seed(1)
    people = Faker(LOCALES)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # cuDNN plans anew for every length, and the length grows with each token.
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokenizer = AutoTokenizer.from_pretrained(options.model, padding_side="left")
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(
        options.model, dtype=torch.float16 if device == "cuda" else None, device_map=device
    )

    with options.out.open("w", encoding="utf-8") as file:
        for _ in range(options.batches):
            prompts = [request(people) if options.chat else opening(people) for _ in range(options.batch)]
            inputs = tokenizer(prompts, return_tensors="pt", padding=True).to(device)
            written = model.generate(
                **inputs,
                do_sample=True,
                top_k=100,
                temperature=0.9 if options.chat else 1.0,
                max_new_tokens=options.tokens,
                pad_token_id=tokenizer.eos_token_id,
            )
            start = inputs["input_ids"].shape[1] if options.chat else 0
            texts = tokenizer.batch_decode(written[:, start:].tolist(), skip_special_tokens=True)
            file.writelines(json.dumps(text.strip()) + "\n" for text in texts)
            file.flush()


if __name__ == "__main__":
    main()
