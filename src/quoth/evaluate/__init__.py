"""The file formats and measures of TREC's question answering track and of the Answer Validation Exercise."""
