"""`obvert eval` and `obvert reproduce`, and the reports that they write."""

import csv
import json
import re
from html.parser import HTMLParser

import pytest

from obvert.eval import Linear, evaluate, paper
from obvert.eval.examples import ClassNumbers, read_originals
from obvert.eval.methods import Additions, open_method
from obvert.eval.splits import cross_validation
from obvert.formats.table import Layout

QUICK = ("--model", "linear", "--repeats", "1", "--jobs", "1")
NEGATION = ("-r", "negation", "--opposite", "fine", "broken")


def test_json_has_each_method_at_each_share(cli, reports_file):
    result = cli("eval", reports_file, *NEGATION, *QUICK, "--scarce", "Broken", "--keep", "4%", "--keep", 1, "--json")
    results = json.loads(result.stdout)["results"]
    assert [(r["method"], r["keep"]) for r in results] == [
        ("none", 0.04),
        ("negation", 0.04),
        ("none", 1),
        ("negation", 1),
    ]
    assert all(len(r["scores"]) == 5 and r["f1"] == pytest.approx(sum(r["scores"]) / 5) for r in results)
    assert results[1]["f1"] == 100 and results[1]["verdict"] == "helped"
    assert "Runs: 20 of 20" in result.stderr


def test_the_table_ends_with_a_verdict_and_a_resumed_run_prints_the_same(cli, reports_file, cache):
    call = ("eval", reports_file, *NEGATION, *QUICK, "--scarce", "broken", "--keep", 0.04)
    fresh = cli(*call, "--no-resume").stdout
    assert not cache.exists()
    assert fresh == cli(*call).stdout == cli(*call).stdout
    assert re.fullmatch(r"Verdict: negation helped at 4% \(\+\d+\.\d points\)\.", fresh.splitlines()[-1])
    assert not any("boiler" in path.read_text() for path in (cache / "runs").iterdir())


def test_the_cnn_is_the_default_and_takes_a_test_file(cli, reports_file):
    result = cli("eval", reports_file, *NEGATION, "--test", reports_file, "--epochs", 1, "--jobs", 1)
    assert "CNN, 1 epoch, word vectors learned from scratch" in result.stdout
    assert "10 runs on a test file of 60 rows" in result.stdout
    assert "negation adds no rows to this data" in result.stdout
    assert result.stdout.endswith("negation made no clear difference (+0.0 points).\n")


def test_rows_that_obvert_added_and_empty_rows_are_left_out(cli, reports, tmp_path):
    rows = [(text, label, "") for text, label in zip(*reports, strict=True)]
    rows += [("The hob is hot.", "fine", "affirm"), ("", "fine", ""), ("No label.", "", "")]
    with (path := tmp_path / "augmented.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label", "obvert_rule"), *rows])
    output = cli("eval", path, "-r", "eda", *QUICK).stdout
    assert "60 rows in 2 classes" in output and "no label: 2." in output and "from other rows: 1." in output


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("--keep", "25"), 2, "0.25 or 25%"),
        (("--keep", "nan"), 2, "not a share"),
        (("--freeze",), 2, "--freeze needs"),
        (("--model", "linear", "--epochs", "3"), 2, "--epochs is for the CNN"),
        (("--test", "DATA", "--folds", "3"), 2, "--folds is for cross-validation"),
        (("--html", "DATA"), 2, "won't overwrite"),
        (("--html", "no/such/folder/report.html"), 1, "report.html"),
        (("--embeddings", "absent.txt"), 1, "absent.txt"),
        (("--folds", "40"), 1, "too few to split"),
    ],
)
def test_bad_calls_fail_before_any_run(cli, reports_file, cache, arguments, status, message):
    result = cli("eval", reports_file, "-r", "eda", *(reports_file if each == "DATA" else each for each in arguments))
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr and not cache.exists()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href") or name.startswith("on")]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_whole_and_self_contained(cli, reports_file, tmp_path):
    for name in ("a.html", "b.html"):
        cli("eval", reports_file, "-r", "safe-eda", *QUICK, "--scarce", "broken", "--html", tmp_path / name)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    page = Page((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert [link[:18] for link in page.links] == ["data:image/svg+xml"]
    for part in ("against training size", "F1 of each class", "Confusion matrices", "75% kept", "is not ready"):
        assert part in page.text


def test_texts_and_labels_stay_text(tmp_path):
    labels = ['"><script>a</script>', "[bold]$\\x$\x1b[2J"]
    texts = [f"<b onclick=x>the car is here {number}" for number in range(10)]
    evaluation = evaluate(texts, labels * 5, "safe-eda", model=Linear(), scarce=labels, keep=0.5, repeats=1, jobs=1)
    evaluation.write_html(tmp_path / "report.html")
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert "script" not in page.tags and len(page.links) == 1
    assert labels[0] in page.text and "<b onclick=x>" in page.text
    assert "[bold]" in str(evaluation) and "\x1b" not in str(evaluation)


def test_reproduce_prints_both_tables_beside_the_papers(cli, tmp_path):
    forms = {"=": "is", "!=": "is not", "<": "is smaller than", ">": "is bigger than"}
    rows = [(f"X {form} {number}", label) for label, form in forms.items() for number in range(5)]
    rows += [
        (f"{name} is {no}empty", label) for name in "ABCDE" for no, label in (("", "IS NULL"), ("not ", "NOT NULL"))
    ]
    with (path := tmp_path / "Dataset.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("Answer", "Class"), *rows])
    output = cli("reproduce", path, *QUICK).stdout
    assert "differs from the paper's Dataset.csv" in output
    assert re.search(r"Add negation +Obvert +60 .*\n +paper +1,702 +45.20▲ +50.29▲ +52.87\s+53.18▼", output)
    assert re.search(r"EDA, n = 11 +Obvert +360 ", output) and "label-safe EDA" in output
    tables = json.loads(cli("reproduce", path, *QUICK, "--keep", 0.5, "--json").stdout)["tables"]
    assert [len(rows) for rows in tables.values()] == [6, 4]
    assert tables["Table 3"][0]["published"] == ["851", "47.79"]


def test_on_the_papers_data_a_test_row_is_no_reason_to_drop_a_new_row(shared_data):
    examples = read_originals(shared_data / "constraints/Dataset.csv", Layout(paper.TEXT_COLUMN, paper.LABEL_COLUMN))
    additions = Additions(open_method("negation", paper.OPPOSITES), examples.texts, examples.labels)
    split = cross_validation(ClassNumbers(examples.labels).of(examples.labels), "", 5, 1, 0)[0]
    added = additions.to(split.train.tolist())
    assert {new.source for new in added} <= set(split.train)
    new_texts = {new.text.lower() for new in added}
    assert not new_texts & {examples.texts[row].lower() for row in split.train}
    assert new_texts & {examples.texts[row].lower() for row in split.test}
