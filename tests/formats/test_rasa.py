import pytest
import yaml

from obvert.engine.results import Edit
from obvert.errors import DataError
from obvert.formats import read_examples
from obvert.formats.entities import edited_around_markup
from obvert.formats.files import augment_file
from tests.formats.support import delimited, saved

NLU = """\
version: "3.1"
# The heating bot
nlu:
- intent: yes
  examples: |
    - The [pump](device) is running.
    - The [old fan]{"entity": "device", "value": "fan"} is running.

- synonym: fan
  examples: |
    - The blower is running.
- intent: no  # said with a sigh
  metadata:
    tone: sad
  examples:
    - text: |
        The [boiler](device:heater) is not lit.
      metadata:
        by: phone

responses:
  utter_ok:
  - text: Fine.
"""
PAIR = [("yes", "no")]


def intents(path):
    items = yaml.load(path.read_text(), yaml.BaseLoader)["nlu"]
    return [(item["intent"], item["examples"]) for item in items if "intent" in item]


@pytest.mark.parametrize("content", [NLU, NLU.replace("\n", "\r\n").encode("utf-8-sig")])
def test_new_examples_go_under_the_opposite_intent_and_nothing_else_changes(tmp_path, content):
    augment_file(saved(tmp_path / "nlu.yml", content), tmp_path / "out.yml", "negation", PAIR)
    expected = NLU.replace("} is running.\n", "} is running.\n    - The [boiler](device:heater) is lit.\n").replace(
        "by: phone\n",
        'by: phone\n    - text: "The [pump](device) is not running."\n'
        '    - text: "The [old fan]{\\"entity\\": \\"device\\", \\"value\\": \\"fan\\"} is not running."\n',
    )
    assert (tmp_path / "out.yml").read_text() == expected


def test_new_only_is_a_file_of_its_own(tmp_path):
    augment_file(saved(tmp_path / "nlu.yml", NLU), tmp_path / "out.yml", "negation", PAIR, new_only=True)
    assert dict(intents(tmp_path / "out.yml"))["yes"] == "- The [boiler](device:heater) is lit.\n"
    assert len(read_examples(tmp_path / "out.yml")[0]) == 3


@pytest.mark.parametrize("examples", ['"- The fan is not running."', "[The fan is not running.]", "|-\n      - Hi", ""])
def test_any_way_of_writing_examples_can_be_added_to(tmp_path, examples):
    content = "nlu:\n  - intent: yes\n    examples:\n    - The pump is running.\n  - intent: no\n    examples: "
    content += examples or "\n  - intent: no\n    examples: |\n      - Hm"
    augment_file(saved(tmp_path / "nlu.yml", content), tmp_path / "out.yml", "negation", PAIR)
    before, after = (set(zip(*read_examples(tmp_path / name), strict=True)) for name in ("nlu.yml", "out.yml"))
    assert after >= before | {("The pump is not running.", "no")}


def test_an_output_that_would_change_an_entity_is_declined(tmp_path):
    content = NLU.replace("is not lit", "is [not lit](state:off)")
    summary = augment_file(saved(tmp_path / "nlu.yml", content), tmp_path / "out.yml", "negation", PAIR)
    assert summary.declined == {"it would change a marked entity": 1}
    assert summary.added == {"no": 2}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (Edit(0, 0, "So "), 'So [it](a) is [hot][{"entity": "b"}]'),
        (Edit(2, 2, " really"), '[it](a) really is [hot][{"entity": "b"}]'),
        (Edit(3, 9, "is not hot"), '[it](a) is not [hot][{"entity": "b"}]'),
        (Edit(6, 9, "cold"), None),
        (Edit(7, 7, "o"), None),
    ],
)
def test_edits_go_around_markup(edit, expected):
    assert edited_around_markup('[it](a) is [hot][{"entity": "b"}]', [edit]) == expected


def test_other_data_is_not_squeezed_into_yaml(tmp_path):
    with pytest.raises(DataError, match="only from Rasa"):
        augment_file(saved(tmp_path / "in.csv", delimited()), tmp_path / "out.yml", "negation", [("on", "off")])
