import json

from click.testing import CliRunner

from grimsheet.files.records import from_record
from grimsheet.games import evaluate
from grimsheet.library.location import log_path
from grimsheet_ui.cli import grimsheet


def sheet_of(record):
    """The sheet of a character as someone would type it."""
    return evaluate(from_record(record))


def values(sheet, *keys):
    return tuple(sheet.stats[key].value for key in keys)


def codes(sheet):
    """The broken rules, without the open choices."""
    return sorted({problem.code for problem in sheet.problems} - {"unspent"})


def open_choices(sheet):
    return [problem.place for problem in sheet.problems if problem.code == "unspent"]


def written(path, record):
    path.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")
    return path


def run(*arguments):
    """Runs the command line in this process. An exception that would reach the user fails the test."""
    done = CliRunner().invoke(grimsheet, [str(argument) for argument in arguments], catch_exceptions=False)
    assert "an error of its own" not in done.stderr, log_path().read_text(encoding="utf-8")
    return done
