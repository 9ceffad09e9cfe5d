"""What the command's -report says of a pattern."""

from typing import Any


class Report(dict[str, Any]):
    """The report's keys, also as attributes. One that does not apply to the pattern is None."""

    kind: str
    lifespan: int | None
    period: int | None
    dx: int | None
    dy: int | None
    apgcode: str | None
    emits: dict[str, int] | None
    growth: float | None
    proved: bool | None
    heat: float | None
    volatility: float | None
    strict_volatility: float | None
    mod: int | None
    rotor: int | None
    stator: int | None
    min_population: int | None
    max_population: int | None
    min_rule: str | None
    max_rule: str | None

    def __getattr__(self, name: str) -> Any:
        if name in self or name in Report.__annotations__:
            return self.get(name)
        raise AttributeError(f"a report has no key {name!r}")
