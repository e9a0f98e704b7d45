import datetime

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from affectcore import InputError
from affectcore.inputs import datasets

CLEAN = """file,subject,timestamp,expression,valence
clips/a.mp4,s1,0.5,happiness,-0.25
b é.png,s2,,fear,1
"""


@pytest.fixture
def tree(tmp_path):
    def build(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        return tmp_path

    return build


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace("0.", "0,"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("0.5", '"0,5"').replace("-0.25", "−0.25"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.replace(",", " , ").replace("happiness", "Happy\xa0"),
        CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("\n", ",,\n").replace(",,fear", ",NA,fear"),
        CLEAN.replace("/", "\\").replace("é", "e\u0301"),
        "File,,\nRatings of 3 May, second pass\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("0.5", "00:00.500"),
        CLEAN.replace("0.5", '"0:00:00,5"'),
        CLEAN + "Total,,0.5,,0.75\n",
    ],
)
def test_a_table_as_people_save_it_equals_a_clean_one(tree, text):
    clean = datasets.read(
        tree({"labels.csv": CLEAN, "clips/a.mp4": "", "b é.png": "", "c.jpg": ""})
    )
    assert clean.labels["valence"].tolist() == [-0.25, 1] and clean.unlabelled[0].endswith("c.jpg")
    pd.testing.assert_frame_equal(datasets.read(tree({"labels.csv": text})).labels, clean.labels)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("-0.25", "-0,25"), "line 2: there are more cells"),
        (CLEAN.replace("0.5", '"1,500"'), "line 2.*thousands or decimals"),
        (CLEAN.replace("0.5", "0:00:01:12"), "line 2.*not a plain number"),
        (CLEAN.replace("timestamp", "frame"), "line 2.*must be whole"),
        (CLEAN.replace("s2", ""), "line 3: subject is empty"),
        (CLEAN.replace("timestamp", "onset"), "both onset and offset"),
        (CLEAN.replace("timestamp", "Valence"), "two columns called valence"),
        (CLEAN.replace("s1", '"s1'), "quote is opened"),
        (CLEAN.replace("file", "video"), "no column called file"),
        (b"\x81\x8d\x8f\xff", "save it as CSV UTF-8"),
        (CLEAN.replace("timestamp", "Time (ms)"), r"column Time \(ms\).*call it timestamp"),
        ("file\n", "no rows"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(tree, text, message):
    with pytest.raises(InputError, match=message):
        datasets.read(tree({"labels.csv": text}))


@pytest.mark.parametrize("seed", range(40))
def test_a_corrupted_table_is_read_or_refused(tree, seed):
    random, content = np.random.default_rng(seed), np.frombuffer(CLEAN.encode(), np.uint8).copy()
    content[random.integers(len(content), size=3)] = random.choice(list(b'",;\n\0.-9\xff'), 3)
    try:
        assert len(datasets.read(tree({"labels.csv": content.tobytes()})).labels) > 0
    except InputError as error:
        assert "labels.csv" in str(error)


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "mm:ss.000"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)


def test_a_workbook_and_a_text_file_equal_a_clean_table(tree):
    folder = tree({"labels.txt": CLEAN.replace(",", "\t"), "clips/a.mp4": "", "b é.png": ""})
    clean = datasets.read(folder).labels
    rows = [
        ["file", "subject", "timestamp", "expression", "valence"],
        ["clips/a.mp4", "s1", datetime.time(0, 0, 0, 500_000), "happiness", -0.25],
        ["b é.png", "s2", None, "fear", 1],
    ]
    workbook(folder / "labels.xlsx", notes=[["Second pass"]], ratings=rows)
    pd.testing.assert_frame_equal(datasets.read(folder / "labels.xlsx").labels, clean)
    workbook(folder / "labels.xlsx", old=rows, new=rows)
    with pytest.raises(InputError, match="both 'old' and 'new'"):
        datasets.read(folder / "labels.xlsx")
    with pytest.raises(InputError, match=r"not an \.xlsx file"):
        datasets.read(tree({"labels.xlsx": CLEAN}) / "labels.xlsx")


@pytest.mark.parametrize("name", ["Müller", "José", "Ångström", "Zoë’s", "ß", "€", "Åse_Ø"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_short_table_keeps_its_accents(tree, name, encoding):
    folder = tree({"labels.csv": f"file,valence\n{name}.png,1\n".encode(encoding)})
    assert datasets.read(folder).labels["file"][0].endswith(f"{name}.png")


def test_ids_and_times_as_people_type_them(tree):
    text = "file,subject,Time,expression\na.mp4,NA,1:02.5,1\na.mp4,NA,1:00:00,1.0\nb.mp4,JB,3,2"
    labels = datasets.read(tree({"labels.csv": text})).labels
    assert labels[["subject", "onset", "expression"]].to_numpy().tolist() == [
        ["na", 62.5, "1"], ["na", 3600, "1"], ["jb", 3, "2"]
    ]  # fmt: skip


def test_class_folders(tree):
    read = datasets.read(
        tree({"Happy/1.png": "", "pain/x/2.png": "", "3.png": "", "labels.txt": "pain"})
    )
    assert read.labels["expression"].tolist() == ["happiness", "pain"] and len(read.unlabelled) == 1


def test_ck(tree):
    files = {
        f"cohn-kanade-images/S005/00{s}/S005_00{s}_0000000{n}.png": ""
        for s in (1, 2)
        for n in range(1, 7)
    }
    files["Emotion/S005/001/S005_001_00000006_emotion.txt"] = "   3.0000000e+00\n"
    files["FACS/S005/001/S005_001_00000006_facs.txt"] = " 9.0e+00 4.0e+00\n 1.7e+01 0.0e+00\n"
    read = datasets.read(tree(files))
    assert [name[-5] for name in read.labels["file"]] == list("1456") and len(read.unlabelled) == 1
    assert read.labels["expression"].tolist() == ["neutral"] + ["disgust"] * 3
    assert read.labels["AU17"].fillna(-1).tolist() == [-1, -1, -1, 1]
    read = datasets.read(tree({"FACS/S005/002/S005_002_00000006_facs.txt": " 1.2e+01 3.0e+00\n"}))
    assert read.labels.iloc[-1][["expression", "AU12", "AU17"]].tolist() == ["", 1, 0]


def test_disfa(tree):
    files = {
        "Labels/SN001/SN001_au12.txt": "1,0\n2,3\n",
        "Labels/SN001/SN001_au4.txt": "1,5\n2,0\n",
    }
    labels = datasets.read(
        tree(files | {f"{s}VideoSN001_comp.avi": "" for s in ("Right", "Left")})
    ).labels
    assert labels[["frame", "AU12", "AU4"]].to_numpy().tolist() == [[0, 0, 5], [1, 3, 0]]
    assert labels["file"].str.contains("Left").all() and set(labels["subject"]) == {"SN001"}


def test_unbc(tree):
    codes = {1: "", 2: "4.0 2.0 0 0\n6.0 1.0 0 0\n7.0 3.0 0 0\n43.0 1.0 0 0\n"}
    files = {f"Frame_Labels/FACS/042/t1/f{n}_facs.txt": text for n, text in codes.items()}
    read = datasets.read(tree(files | {f"Images/042/t1/f{n}.png": "" for n in codes}))
    assert read.labels["pain"].tolist() == [0, 6] and not read.unlabelled
    assert read.labels["frame"].tolist() == [0, 1] and read.labels["file"].str.endswith("t1").all()


def test_affwild(tree):
    classes = "Neutral,Anger,Disgust,Fear,Happiness,Sadness,Surprise,Other"
    files = {
        "VA/Train_Set/v1_right.txt": "valence,arousal\n0.5,-0.1\n-5,-5\n",
        "EXPR/Train_Set/v1.txt": f"{classes}\n4\n-1\n",
        "videos/v1.mp4": "",
    }
    labels = datasets.read(tree(files)).labels
    assert labels["expression"].tolist() == ["happiness", "", "", ""]
    assert (
        labels["valence"].count() == 1 and labels["face"].tolist() == ["left"] * 2 + ["right"] * 2
    )
    assert labels["file"].str.endswith("v1.mp4").all()
