"""How a reader takes real customers' wording: ePQA's product questions (Shen et al., Amazon).

ePQA has no spans, only a label for each candidate text: 0 irrelevant, 1 partly and 2 fully
answering. So this measures whether the reader can tell when there is an answer.
"""

import json
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer
from scipy.stats import mannwhitneyu

from qa_model.reader import load_reader
from qa_model.reading.records import Example
from qa_model.terminal import read_examples, run_command


def main(
    path: Annotated[Path, typer.Argument(help="ePQA_dev.csv")],
    reader: Annotated[Path | None, typer.Option(help="Default: the shipped reader.")] = None,
    count: Annotated[int, typer.Option(help="How many of label 0, and of label 2.")] = 300,
) -> None:
    table = pd.read_csv(path).dropna(subset=["question", "candidate"])
    table = table[table.label != 1].groupby("label").sample(count, random_state=0)
    examples = [Example(q, c, None) for q, c in zip(table.question, table.candidate, strict=True)]
    table["probability"] = [r.probability for r in read_examples(load_reader(reader), examples)]
    answered = (table.probability >= 0.5).groupby(table.label).mean().round(3)
    answering, irrelevant = (table.probability[table.label == label] for label in (2, 0))
    figures = {
        "auc": round(mannwhitneyu(answering, irrelevant).statistic / count**2, 3),
        "answered_of_answering": answered[2],
        "answered_of_irrelevant": answered[0],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    run_command(main)
