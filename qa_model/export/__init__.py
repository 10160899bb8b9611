"""A reader as an ONNX graph. `python -m qa_model.export FOLDER` builds one into the cache."""
