"""Generates the reader's training examples from model-written patterns.

A scene is a message or an exchange whose slots are labelled; an example is one question on a
scene. `grammar` explains the patterns' syntax and `slots` what their labels mean.
"""

from qa_model.generate.examples import generate

__all__ = ["generate"]
