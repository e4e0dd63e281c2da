import pytest
from click.testing import CliRunner

from cardecs.cli.console import explained
from cardecs.cli.replay import replay as command


@pytest.fixture
def replay():
    """`cardecs replay` in this process: its status, and all that it printed."""

    def run(*arguments):
        result = CliRunner().invoke(command, list(map(str, arguments)), color=True)
        if isinstance(result.exception, SystemExit | None):
            return result.exit_code, result.output
        return 2, result.output + explained(result.exception)

    return run
