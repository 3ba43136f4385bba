from grimsheet.core.records.audience import Audience
from support.record_types import record_types


def test_every_field_of_every_record_says_who_may_see_it():
    silent = [
        f"{record_type.__name__}.{name}"
        for record_type in record_types()
        for name, field in record_type.model_fields.items()
        if sum(isinstance(mark, Audience) for mark in field.metadata) != 1
    ]
    assert len(record_types()) > 50
    assert silent == []
