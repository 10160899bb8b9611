"""Haystack, run in its own environment. It takes a JSON job on standard input and prints times."""

import json
import sys
from time import perf_counter

from haystack import Document
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack_integrations.components.embedders.sentence_transformers import (
    SentenceTransformersDocumentEmbedder,
)
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader


def answer(exchanges: list[str], questions: list[str]) -> list[float]:
    """The milliseconds of each question."""
    store = InMemoryDocumentStore()
    store.write_documents([Document(id=str(n), content=text) for n, text in enumerate(exchanges)])
    retriever = InMemoryBM25Retriever(store, top_k=5)
    reader = TransformersExtractiveReader("deepset/roberta-base-squad2")
    reader.warm_up()
    times = []
    for question in questions:
        started = perf_counter()
        reader.run(question, retriever.run(question)["documents"])
        times.append(1000 * (perf_counter() - started))
    return times


def embed(exchanges: list[str]) -> float:
    """The seconds of the embedding alone, without the model's loading."""
    model = "sentence-transformers/all-MiniLM-L6-v2"
    embedder = SentenceTransformersDocumentEmbedder(model=model, progress_bar=False)
    embedder.warm_up()
    documents, started = [Document(content=text) for text in exchanges], perf_counter()
    embedder.run(documents)
    return perf_counter() - started


if __name__ == "__main__":
    job = json.load(sys.stdin)
    print(json.dumps(answer(**job) if "questions" in job else embed(**job)))
