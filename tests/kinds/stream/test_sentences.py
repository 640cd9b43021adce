"""What is said of a stream."""

import pytest

pytestmark = pytest.mark.filterwarnings("ignore")


def test_a_stream_teaches_top_k(run):
    text = run("stream --example top-k --top-k 2").prose
    assert "one-hot encoded" in text and "at most 1/2" in text and "recall, which is 0.833" in text
