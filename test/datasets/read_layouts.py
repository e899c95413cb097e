"""Reads exports as RADDet's data generator, RODNet's prepare_data.py and MVRSS's loaders do, and checks that boxes lie on echoes."""
import json
import pickle
import sys
from pathlib import Path

import numpy as np

raddet, cruw, carrada = map(Path, sys.argv[1:])


def read_raddet():
    (path,) = raddet.glob("train/RAD/*/*.npy")
    cube = np.load(path)
    truth = pickle.loads((raddet / "train/gt" / path.parent.name / f"{path.stem}.pickle").read_bytes())
    assert cube.dtype == np.complex64 and cube.shape == (256, 256, 64) and any(raddet.glob("test/RAD/*/*.npy"))
    levels = np.log10(abs(cube) ** 2 + 1)
    assert abs(np.median(levels) - 3.24) < 0.2
    for box, top_view in zip(truth["boxes"], truth["cart_boxes"]):
        assert levels[tuple(box[np.newaxis, :3].round().astype(int)[0])] > 5.5
        assert abs(np.hypot(*(top_view[:2] - 255)) - (255 - box[0])) < 0.01
    return truth["classes"]


def read_cruw():
    radar = json.loads((cruw / "sensor_config.json").read_text())["radar_cfg"]
    padded = radar["ramap_rsize"] + 2 * radar["crop_num"]
    ranges = (np.arange(128) + radar["crop_num"]) * radar["sample_freq"] / padded * 299792458 / 2 / radar["sweep_slope"]
    angles = np.arcsin(np.linspace(-1, 1, 128))
    (sequence,) = cruw.glob("sequences/train/*")
    count = len(list(sequence.glob("IMAGES_0/*.jpg")))
    assert len(list(sequence.glob("RADAR_RA_H/*"))) == 4 * count
    for line in (cruw / f"annotations/train/{sequence.name}.txt").read_text().splitlines():
        frame, range_m, angle, name = line.split()
        for chirp in radar["chirp_ids"]:
            power = (np.load(sequence / f"RADAR_RA_H/{int(frame):06}_{chirp:04}.npy") ** 2).sum(2)
            row, column = np.unravel_index(power.argmax(), (128, 128))
            assert name == "car" and abs(ranges[row] - float(range_m)) < 0.8 and abs(angles[column] - float(angle)) < 0.05
    return count


def read_carrada(window=5):
    splits = json.loads((carrada / "data_seq_ref.json").read_text())
    ((name, frames),) = json.loads((carrada / "light_dataset_frame_oriented.json").read_text()).items()
    assert splits[name]["split"] == "Train"
    for frame in frames[window - 1:]:
        for view, shape in dict(angle_doppler=(256, 64), range_doppler=(256, 64), range_angle=(256, 256)).items():
            maps = [np.load(carrada / name / f"{view}_processed/{int(frame) - back:06}.npy") for back in range(window)]
            assert np.stack(maps).shape == (window, *shape)
            if view != "angle_doppler":
                mask = np.load(carrada / name / f"annotations/dense/{frame}/{view}.npy")
                assert mask.shape == (4, *shape) and (mask.sum(0) == 1).all() and mask[3].flat[maps[0].argmax()]
    return len(frames) - window + 1


print(json.dumps(dict(raddet=read_raddet(), cruw=read_cruw(), carrada=read_carrada())))
