import os

# onnxruntime reports its use over the network, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def pytest_terminal_summary(terminalreporter):
    """Prints the largest of each difference that the tests recorded, for the table in docs/export.md."""
    reports = terminalreporter.getreports("passed") + terminalreporter.getreports("failed")
    largest = dict(sorted(recorded for report in reports for recorded in report.user_properties))
    for name, (difference, where) in largest.items():
        terminalreporter.line(f"{name}: {difference:.1e} ({where})")
