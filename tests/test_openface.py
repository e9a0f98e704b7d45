"""OpenFace's table: its layout, and its signs and units."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import clips
from affectcore import analyze

FRAMES = clips.frames(clips.SAMPLE)[:3]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def points(table, axes):
    return np.stack([table.loc[:, f"{axis}_0" : f"{axis}_67"] for axis in axes], -1)


def test_the_layout_and_what_stays_empty(run):
    clips.write("a.mp4", [*FRAMES, 0 * FRAMES[0]])
    status, written, _ = run("analyze", "a.mp4", "--format", "openface")
    table, ours = pd.read_csv(io.StringIO(written)), analyze("a.mp4", actions=True, landmarks=68)
    assert status == 0 and len(table.columns) == 714
    places = {0: "frame", 1: "face_id", 2: "timestamp", 3: "confidence", 4: "success"}
    places |= {5: "gaze_0_x", 11: "gaze_angle_x", 13: "eye_lmk_x_0", 292: "eye_lmk_Z_55"}
    places |= {293: "pose_Tx", 298: "pose_Rz", 299: "x_0", 435: "X_0", 639: "p_scale", 678: "p_33"}
    places |= {679: "AU01_r", 695: "AU45_r", 696: "AU01_c", 712: "AU28_c", 713: "AU45_c"}
    assert {place: table.columns[place] for place in places} == places
    assert list(table["frame"]) == [1, 2, 3, 4] and list(table["success"]) == [1, 1, 1, 0]
    assert list(table["face_id"]) == [0] * 4 and table.iloc[3, 5:].isna().all()
    assert table.filter(regex="^(eye_lmk|p)_").isna().all(axis=None)
    assert_allclose(points(table, "xy"), points(ours, "xy"), atol=1e-5)
    for name in table.filter(regex="^AU(?!45)"):
        ours_name = name.replace("AU0", "AU")
        expected = ours[ours_name].astype(float) if ours_name in ours else np.nan
        assert_allclose(table[name], expected, atol=1e-5, err_msg=name)


def test_signs_and_units_on_rendered_heads(data, avatars):
    truth = avatars[avatars["AU43"] < 2.5].reset_index()
    files = [data / "avatars" / file for file in truth["file"]]
    ours = analyze(files, output="out/", format="openface", max_faces=1)
    table = pd.concat([pd.read_csv(f"out/{file.name}.csv") for file in files], ignore_index=True)
    for theirs, true in {
        "pose_Rx": -truth["pitch"],
        "pose_Ry": -truth["yaw"],
        "pose_Rz": truth["roll"],
        "gaze_angle_x": truth["gaze_yaw"],
        "gaze_angle_y": -truth["gaze_pitch"],
    }.items():
        assert 0.7 < np.polyfit(np.radians(true), table[theirs], 1)[0] < 1.3, theirs

    rotation = Rotation.from_euler("XYZ", table[["pose_Rx", "pose_Ry", "pose_Rz"]])
    same = Rotation.from_euler("ZYX", ours[["roll", "yaw", "pitch"]] * [1, -1, -1], degrees=True)
    assert (rotation.inv() * same).magnitude().max() < 1e-4
    x, y, z = table[["gaze_1_x", "gaze_1_y", "gaze_1_z"]].to_numpy().T
    assert_allclose(x**2 + y**2 + z**2, 1, atol=1e-4)
    assert_allclose(np.arctan2([x, y], -z).T, table[["gaze_angle_x", "gaze_angle_y"]], atol=1e-4)

    # Undoing the pose leaves an upright face of human size, whose nose points at the camera.
    centred = points(table, "XYZ") - table[["pose_Tx", "pose_Ty", "pose_Tz"]].to_numpy()[:, None]
    upright = centred @ rotation.as_matrix()
    assert_allclose(upright[:, 45] - upright[:, 36], [[88, 0, 0]] * len(table), atol=9)
    assert (upright[..., 2].argmin(1) == 30).all() and (upright[..., 1].argmax(1) == 8).all()


def test_a_blink_is_unit_45(data):
    rows = analyze(data / "pedfe/23_tg_2.mp4", output="a.csv", format="openface")
    table = pd.read_csv("a.csv")
    assert list(table["AU45_c"]) == list(rows["blink"])
    assert table["AU45_r"].idxmax() in (27, 28, 29) and 3 < table["AU45_r"].max() <= 5


def test_named_people_are_numbered_in_order():
    pair = np.hstack(FRAMES[:2])
    analyze(pair, people={"b": "right", "a": "left"}, output="a.csv", format="openface")
    assert list(pd.read_csv("a.csv").sort_values("pose_Tx")["face_id"]) == [1, 0]


def test_a_folder_resumes_only_tables_of_the_same_format(run):
    clips.write("a.mp4", FRAMES)
    command = "analyze", "a.mp4", "-o", "out/"
    run(*command, "--actions", "--eyes", "--landmarks", 68)
    assert "already finished" not in run(*command, "--format", "openface")[2]
    assert "1 already finished" in run(*command, "--format", "openface")[2]
    assert Path("out/a.mp4.csv").read_text().startswith("frame,face_id,")
    assert analyze("a.mp4", output="out/", format="openface")["valence"].notna().sum() == 3


def test_a_run_that_gives_less_keeps_the_table_and_it_is_not_summarised(run):
    command = "analyze", clips.write("a.mp4", FRAMES), "-o", "a.csv", "--format", "openface"
    assert run(*command)[0] == 0
    before = Path("a.csv").read_bytes()
    status, _, message = run(*command, "--start", 9)
    assert status == 1 and "is unchanged" in message and Path("a.csv").read_bytes() == before
    assert "it has no source column" in run("summarize", "a.csv")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": FRAMES, "output": "a.csv"}, "holds one recording"),
        ({"output": "a.parquet"}, "is CSV"),
        ({}, "needs an output"),
        ({"output": "a.csv", "landmarks": 468}, "has 68 landmarks"),
    ],
)
def test_what_the_table_cannot_hold_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        analyze(**{"source": FRAMES[0], **options}, format="openface")
    assert not list(Path().iterdir())
