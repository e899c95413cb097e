"""frames_detector.py EXPORT ARM:STEPS:SEED...: trains a small detector on a `frames` export, and prints each arm's mAP on its test split.

The arm `flips` takes the real training frames, and `augmented` all of them. Both mirror bearings and speeds at random.
The detector finds centres on the range-azimuth map, with Doppler as its channels (Zhou et al., "Objects as Points", 2019).
"""
import contextlib
import io
import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from torch import nn
from torch.nn import functional

CLASSES, WIDTH, BATCH = 4, 24, 8
AZIMUTH_STRIDE = 4
# No echo is smaller than the radar's resolution, so every box grows by this many cells.
MARGIN_CELLS = 2
# As in RADDet.
LEAST_OVERLAP = 0.3


def read(path):
    """Levels as (Doppler, range, azimuth), and a row for each box: class, row, column, height, width."""
    with np.load(path) as frame:
        cube, boxes, ranges = frame["cube"][:, ::AZIMUTH_STRIDE], frame["boxes"], frame["rangeM"]
        step_m = ranges[1] - ranges[0]
        left, right = ((np.sin(np.radians(boxes[:, 1] + way * boxes[:, 4] / 2)) + 1) * cube.shape[1] / 2 for way in (-1, 1))
        rows = [frame["classes"], (boxes[:, 0] - ranges[0]) / step_m, (left + right) / 2, boxes[:, 3] / step_m + MARGIN_CELLS, right - left + MARGIN_CELLS]
        levels = torch.from_numpy((cube - np.median(cube)).clip(0) / 20).permute(2, 0, 1)
        return levels, torch.tensor(np.stack(rows, 1), dtype=torch.float32), bool(frame["synthetic"])


def flipped(levels, boxes):
    """Zero lies in the middle bin of both axes, so a flip is followed by a step."""
    if torch.rand(()) < 0.5:
        levels = levels.flip(0).roll(1, 0)
    if torch.rand(()) < 0.5:
        levels, boxes = levels.flip(2).roll(1, 2), boxes.clone()
        boxes[:, 2] = levels.shape[2] - boxes[:, 2]
    return levels, boxes


class Detector(nn.Module):
    def __init__(self, bins):
        super().__init__()
        block = lambda inputs, size, dilation: nn.Sequential(
            nn.Conv2d(inputs, WIDTH, size, padding="same", dilation=dilation, bias=False), nn.BatchNorm2d(WIDTH), nn.ReLU())
        self.stem, self.blocks = block(bins + 1, 1, 1), nn.ModuleList(block(WIDTH, 3, dilation) for dilation in (1, 2, 4, 1))
        self.head = nn.Conv2d(WIDTH, CLASSES + 4, 1)
        self.head.bias.data[:CLASSES] = -4

    def forward(self, levels):
        ranges = torch.linspace(-1, 1, levels.shape[2])[:, None].expand_as(levels[:, :1])
        features = self.stem(torch.cat([levels, ranges], 1).contiguous(memory_format=torch.channels_last))
        for block in self.blocks:
            features = features + block(features)
        return self.head(features).split([CLASSES, 4], 1)


def loss_of(logits, shapes, all_boxes):
    rows, columns = torch.meshgrid(*map(torch.arange, logits.shape[2:]), indexing="ij")
    heat, misses = torch.zeros_like(logits), []
    for index, boxes in enumerate(all_boxes):
        for kind, row, column, height, width in boxes.tolist():
            at_row, at_column = min(round(row), rows.shape[0] - 1), min(round(column), rows.shape[1] - 1)
            bump = torch.exp(-8 * (((rows - at_row) / height) ** 2 + ((columns - at_column) / width) ** 2))
            heat[index, int(kind)] = torch.maximum(heat[index, int(kind)], bump)
            wanted = torch.tensor([row - at_row, column - at_column, np.log(height), np.log(width)], dtype=torch.float32)
            misses.append((shapes[index, :, at_row, at_column] - wanted).abs().sum())
    chance = logits.sigmoid()
    focal = torch.where(heat == 1, (1 - chance) ** 2 * functional.logsigmoid(logits), (1 - heat) ** 4 * chance**2 * functional.logsigmoid(-logits))
    return (sum(misses) - focal.sum()) / max(len(misses), 1)


def train(frames, steps):
    detector = Detector(frames[0][0].shape[0])
    optimiser = torch.optim.AdamW(detector.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps)
    for _ in range(steps):
        levels, boxes = zip(*(flipped(*frames[index][:2]) for index in torch.randint(len(frames), (BATCH,))))
        optimiser.zero_grad()
        loss_of(*detector(torch.stack(levels)), boxes).backward()
        optimiser.step()
        schedule.step()
    return detector.eval()


@torch.no_grad()
def detections_of(detector, levels):
    logits, shapes = (part[0] for part in detector(levels[None]))
    peaks = logits.sigmoid() * (logits == functional.max_pool2d(logits, 3, 1, 1))
    scores, cells = peaks.flatten().topk(30)
    for score, kind, row, column in zip(scores.tolist(), *(part.tolist() for part in torch.unravel_index(cells, peaks.shape))):
        down, across, height, width = shapes[:, row, column].tolist()
        yield score, [kind, row + down, column + across, np.exp(height), np.exp(width)]


def mean_average_precision(detector, frames):
    def entry(image, kind, row, column, height, width):
        return dict(image_id=image, category_id=int(kind), bbox=[column - width / 2, row - height / 2, width, height], area=width * height, iscrowd=0)

    true = [entry(image, *box) for image, (_, boxes, _) in enumerate(frames) for box in boxes.tolist()]
    found = [dict(entry(image, *box), score=score) for image, (levels, _, _) in enumerate(frames) for score, box in detections_of(detector, levels)]
    with contextlib.redirect_stdout(io.StringIO()):
        truth = COCO()
        truth.dataset = dict(info={}, images=[dict(id=image) for image in range(len(frames))], categories=[dict(id=kind) for kind in range(CLASSES)],
                             annotations=[dict(one, id=index + 1) for index, one in enumerate(true)])
        truth.createIndex()
        scoring = COCOeval(truth, truth.loadRes(found), "bbox")
        scoring.params.iouThrs, scoring.params.areaRng, scoring.params.maxDets = np.array([LEAST_OVERLAP]), [[0, 1e9]], [100]
        scoring.evaluate()
        scoring.accumulate()
    precision = scoring.eval["precision"]
    return 100 * precision[precision >= 0].mean()


torch.set_num_threads(1)
training, testing = ([read(path) for path in sorted(Path(sys.argv[1], split).glob("*.npz"))] for split in ("train", "test"))
results = []
for job in sys.argv[2:]:
    arm, steps, seed = job.split(":")
    torch.manual_seed(int(seed))
    start_s = time.process_time()
    detector = train([frame for frame in training if arm == "augmented" or not frame[2]], int(steps))
    results.append(dict(arm=arm, steps=int(steps), cpuS=round(time.process_time() - start_s), mAP=round(mean_average_precision(detector, testing), 1)))
print(json.dumps(results))
