"""The short cuts that keep validators off the start give the same records as the long way."""

from typing import Annotated

import pytest
from pydantic import Field, ValidationError

from grimsheet.core.records import record, unread
from grimsheet.core.records.record import BuiltOnce, Count, Line, Record
from support.record_types import record_types


def up_to_built_once(marks):
    return next((marks[: at + 1] for at, mark in enumerate(marks) if isinstance(mark, BuiltOnce)), None)


def test_no_field_has_a_limit_that_a_shared_schema_would_pass_over():
    class Plain(Record):
        whole: record.Whole
        count: record.Count
        line: record.Line
        name: record.Name
        prose: record.Prose
        names: record.Names
        phrases: unread.Phrases

    allowed = [None, *(field.metadata for field in Plain.model_fields.values())]
    passed_over = [
        f"{record_type.__name__}.{name}"
        for record_type in record_types()
        for name, field in record_type.model_fields.items()
        if up_to_built_once(field.metadata) not in allowed
    ]
    assert passed_over == []


def test_narrowing_a_shared_type_leaves_its_other_fields_alone():
    class Narrow(Record):
        few: Annotated[Count, Field(le=3)] = 0
        short: Annotated[Line, Field(max_length=3)] = ""
        many: Count = 0
        long: Line = ""

    assert Narrow(many=4, long="four").but(few=3, short="one").many == 4
    for too_much in ({"few": 4}, {"short": "four"}, {"many": -1}):
        with pytest.raises(ValidationError):
            Narrow(**too_much)


def test_a_default_record_is_what_validation_would_make():
    defaults = [field.default for record_type in record_types() for field in record_type.model_fields.values()]
    records = [default for default in defaults if isinstance(default, Record)]
    assert len(records) > 10
    assert records == [type(default)() for default in records]
