"""The JSON of a stream."""

from tracer.kinds.stream.analysis import BatchStep, Stream
from tracer.numbers import Data, Floats
from tracer.read.origin import Origin
from tracer.render.data import envelope, steps_data


def _one_or_list(values: Floats) -> object:
    return values.item() if len(values) == 1 else values.tolist()


def _step(stream: Stream, step: BatchStep) -> Data:
    result, mean = map(_one_or_list, (stream.readout(step.state), step.mean))
    return {"index": step.at, "result": result, "mean_of_batches": mean}


def stream_data(stream: Stream, origin: Origin) -> Data:
    found = {"rows": stream.rows, "metric": stream.name, "result": _one_or_list(stream.result())}
    steps = steps_data([_step(stream, step) for step in stream.shown()], stream.selection)
    return envelope("stream", origin, **found, **steps)
