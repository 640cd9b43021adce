"""The drawn matrix, read back from its SVG and recounted."""

import random
from collections import Counter

import pytest
from shown import Picture

import tracer
from tracer.count.cells import Counts
from tracer.explain.figures import two_by_two
from tracer.explain.matrix_plot import matrix_plot
from tracer.explain.words import GENERIC
from tracer.render.html import figure_file


def rows_of(classes, size, seed):
    draw = random.Random(seed)
    labels = [*classes, *draw.choices(classes, k=size)]
    return labels, [each if draw.random() < 0.6 else draw.choice(classes) for each in labels]


def is_in(mark, cell):
    across, up = zip(*cell.points)
    [(x, y)] = mark.points
    return min(across) < x < max(across) and min(up) < y < max(up)


def cells_of(picture):
    """In the order that they are read."""
    cells = picture.marks("polygon:not(.outline, .solid)")
    return sorted(cells, key=lambda cell: (-round(cell.points[0][1], 3), cell.points[0][0]))


@pytest.mark.parametrize("seed", range(5))
def test_each_row_is_a_numbered_dot_in_its_cell(seed):
    labels, predictions = rows_of([0, 1], 9 * seed + 4, seed)
    picture = Picture(tracer.trace(labels, predictions, figure="matrix").to_svg())
    texts = picture.marks("text")
    for cell, tag, pair in zip(
        cells_of(picture), ("TP", "FN", "FP", "TN"), ((1, 1), (1, 0), (0, 1), (0, 0)), strict=True
    ):
        rows = [str(at) for at, row in enumerate(zip(labels, predictions)) if row == pair]
        inside = [each for each in texts if is_in(each, cell)]
        assert [each.text for each in inside if "label" not in each.tones] == rows
        assert [each.text for each in inside if "label" in each.tones][:2] == [tag, str(len(rows))]


@pytest.mark.parametrize("size", [3, 10, 30, 45])
def test_each_cell_has_its_count_and_the_shade_of_its_fraction(size):
    classes = [f"k{at:02}" for at in range(size)]
    labels, predictions = rows_of(classes, 8 * size, size)
    picture = Picture(tracer.trace(labels, predictions, figure="matrix").to_svg())
    names = [each.text for each in picture.marks("text.end") if "colour" not in each.text]
    assert names == classes if size <= 30 else names[12:] == ["33 others"]
    drawn_as = {each: each if each in names else names[-1] for each in classes}
    counts = Counter((drawn_as[a], drawn_as[b]) for a, b in zip(labels, predictions))
    pairs, texts, shades = [(a, b) for a in names for b in names], picture.marks("text"), []
    for (label, prediction), cell in zip(pairs, cells_of(picture), strict=True):
        count = counts[label, prediction]
        assert ([each.text for each in texts if is_in(each, cell)] or ["0"]) == [str(count)]
        shades.append((count / sum(counts[label, other] for other in names), cell.shade))
    in_order = [shade for _, shade in sorted(shades)]
    assert in_order == sorted(in_order) and in_order[0] < in_order[-1]


def test_a_denominator_is_outlined_and_a_range_is_written():
    matrix = two_by_two(Counts(1, 2, 3, 4), GENERIC, inside=("TP", "FP"))
    picture = Picture(figure_file(matrix_plot(matrix)))
    tp, _, fp, _ = cells_of(picture)
    assert [each.points for each in picture.marks(".outline")] == [tp.points, fp.points]
    # 993/1493 is the least that rounds to 0.67, and 1038/1538 is the most.
    ranged = tracer.trace(given="fn=500,fp=30,tn=900,recall=0.67", figure="matrix")
    assert "993 to 1,038" in Picture(ranged.to_svg()).texts()


def test_a_sweeps_matrix_names_its_threshold():
    assert "0.35" in Picture(tracer.sweep(example="screening", figure="matrix").to_svg()).texts()[0]
