import pytest

from gasite.wording import readable


@pytest.mark.parametrize(
    ("number", "text"),
    [(-1234.4, "−1,234"), (-0.12345, "−0.123"), (-0.0, "0"), (2e-7, "2e-07"), (-2e-7, "−2e-07"), (float("nan"), "–")],
)
def test_numbers_are_written_as_people_read_them(number, text):
    assert readable(number) == text
