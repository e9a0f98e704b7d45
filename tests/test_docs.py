"""Runs the docs' code, and checks their links."""

import itertools
import re
import shlex
import shutil
from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pandas as pd
import pytest

import clips
import planted
from affectcore import analyze, summarize
from affectcore.model import registry
from conftest import ROOT

matplotlib.use("agg")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def follow(run, tmp_path, monkeypatch):
    """Runs a page's blocks in order, and returns the names that its Python left."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")

    def follow(page):
        names, text = {}, (ROOT / page).read_text("utf-8")
        for language, code in re.findall(
            r"^```(python|sh)\n(?!# needs)(.*?)^```", text, re.M | re.S
        ):
            if language == "python":
                exec(code, names)
                continue
            for line in re.findall(r"\baffectcore (.*)", code):
                status, _, messages = run(*shlex.split(line))
                assert status == 0, messages
        return names

    return follow


def acted(javanese, subject, expression, count):
    """So many frames, at 10 a second, cut together from an actor's takes."""
    takes = javanese.query("subject == @subject and expression == @expression")["path"]
    return ([rgb for path in takes for rgb in clips.frames(path)[6::3]] * 2)[:count]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/guide.md",
        "docs/api.md",
        "docs/action-units.md",
        "docs/eyes-and-head.md",
        "docs/openface.md",
        "docs/episodes.md",
    ],
)
def test_pages_that_need_only_the_sample(follow, page):
    follow(page)
    assert len(list(Path().iterdir())) > 1 or "api" in page


def test_the_example_of_an_output(follow, monkeypatch):
    output = follow("docs/architecture.md")["MouthOutput"]
    monkeypatch.setattr(registry, "OUTPUTS", [*registry.OUTPUTS, output])
    rows = analyze(clips.SAMPLE, end=0.5, mouth=True, output="rows.csv")
    assert rows["mouth_widest"].tolist() == rows["mouth_open"].cummax().tolist()
    (mean,) = summarize("rows.csv")["mouth_open_mean"]
    assert mean == pytest.approx(rows["mouth_open"].mean(), abs=1e-4) and mean > 0.02


def test_the_example_of_synchrony(follow, capfd):
    follow("docs/synchrony.md")
    assert "1.0  client" in capfd.readouterr().out


def test_the_example_of_a_live_experiment(follow):
    assert follow("docs/live.md")["stream"].events()["onset"].tolist() == [81234.5, 81235.5]


def test_the_clinical_study_finds_the_treatments_effect(follow):
    for n, visit in itertools.product(range(6), ("before", "after")):
        labels = {"subject": f"0{n}", "group": ["placebo", "treated"][n % 2], "visit": visit}
        rows = planted.behaving(15, 20, n, f"{n}{visit}", quality=1.0, **labels)
        smiles = 1 + n + 2 * (n % 2 and visit == "after") + (n < 2 and visit == "after")
        rows["AU12_r"] = 3.0 * (rows["timestamp"] % 2 > 1) * (rows["timestamp"] < 2 * smiles)
        planted.save(rows, f"rows/{n}{visit}.csv")
    effects = follow("docs/clinical-study.md")["fit"].params
    assert effects["group[T.treated]:after"] == pytest.approx(6, abs=0.01)


def test_training(follow, data, tmp_path):
    (tmp_path / "faces").symlink_to(data / "london")
    assert follow("docs/training.md")["model"].summary["subjects"] == 77


def test_the_stimulus_study_finds_the_happier_advert(follow, javanese):
    subjects, events = sorted(set(javanese["subject"])), []
    for n, subject in enumerate(subjects):
        order = [("happiness", "advert A"), ("sadness", "advert B")][:: (-1) ** n]
        takes = [("neutral", 20), *((expression, 40) for expression, _ in order)]
        clips.write(
            f"s{subject}.mp4", [f for take in takes for f in acted(javanese, subject, *take)], 10
        )
        events += [
            (f"s{subject}.mp4", 2 + 4 * i, 6 + 4 * i, label) for i, (_, label) in enumerate(order)
        ]
    pd.DataFrame(events, columns=["source", "onset", "offset", "label"]).to_csv(
        "events.csv", index=False
    )
    study = {"file": [f"s{s}.mp4" for s in subjects], "subject": subjects, "baseline": "0 to 2"}
    pd.DataFrame(study).to_csv("study.csv", index=False)
    difference = follow("docs/stimulus-study.md")["difference"]
    assert len(difference) == 7 and (difference > 0).sum() >= 6


def test_the_conversation_study_sees_the_client_brighten(follow, javanese):
    client = acted(javanese, "06", "neutral", 60) + acted(javanese, "06", "happiness", 60)
    therapist = acted(javanese, "07", "neutral", 60) * 2
    pictures = [
        cv2.resize(np.hstack(pair), (720, 270)) for pair in zip(client, therapist, strict=True)
    ]
    clips.write("talk.mp4", pictures, 1)
    random = np.random.default_rng(0)
    for pair, week in itertools.product(range(5), (1, 2)):
        own, other = planted.drifting(random, 1200, 2).reshape(2, -1)
        labels = {"subject_client": f"c{pair}", "subject_therapist": "t", "week": week}
        rows = planted.talking(own, other + (week + pair / 2) * own, 10, f"{pair}{week}", **labels)
        planted.save(planted.known(rows.assign(AU12_r=rows["valence"])), f"talks/{pair}{week}.csv")
    names = follow("docs/conversation-study.md")
    assert names["fit"].params["week"] > 0.2 and len(pd.read_csv("people.csv")) == 6
    change = names["valence"].diff().iloc[-1]
    assert change["client"] > 0.05 > abs(change["therapist"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / (target or page.name)
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_is_run_or_says_what_it_needs(page):
    followed = f'"{page.relative_to(ROOT).as_posix()}"' in Path(__file__).read_text("utf-8")
    assert followed or not re.search(r"^```\w+\n(?!# needs)", page.read_text("utf-8"), re.M)
