"""The JSON of a stream."""

from tracer.kinds.stream.analysis import Stream
from tracer.numbers import Data, Floats
from tracer.read.origin import Origin
from tracer.render.data import envelope, steps_data


def _one_or_list(values: Floats) -> object:
    return values.item() if len(values) == 1 else values.tolist()


def stream_data(stream: Stream, origin: Origin) -> Data:
    steps = [
        {
            "index": step.at,
            "result": _one_or_list(stream.readout(step.state)),
            "mean_of_batches": _one_or_list(step.mean),
        }
        for step in stream.shown()
    ]
    return envelope(
        "stream",
        origin,
        rows=stream.rows,
        metric=stream.name,
        result=_one_or_list(stream.result()),
        **steps_data(steps, stream.selection),
    )
