"""usage: networks_torch.py dcgan|transformer THREADS

Prints the median time, in ms, of that step of network-steps.ts in PyTorch, in its faster layout.
"""
import statistics
import sys
import timeit

import torch
from torch import nn
from torch.nn import functional

torch.set_num_threads(int(sys.argv[2]))


def dcgan_step(width, batch, layout):
    generator = [nn.Linear(100, 128 * width, bias=False), nn.Unflatten(1, (8 * width, 4, 4))]
    discriminator = []
    widths = [2, width, 2 * width, 4 * width, 8 * width]
    for narrow, wide in zip(widths, widths[1:]):
        generator[2:2] = [nn.BatchNorm2d(wide), nn.ReLU(), nn.ConvTranspose2d(wide, narrow, 4, 2, 1, bias=False)]
        norm = nn.BatchNorm2d(wide) if discriminator else nn.Identity()
        discriminator += [nn.Conv2d(narrow, wide, 4, 2, 1, bias=False), norm, nn.LeakyReLU(0.2)]
    generator = nn.Sequential(*generator, nn.Tanh()).to(memory_format=layout)
    discriminator = nn.Sequential(*discriminator, nn.Flatten(), nn.Linear(128 * width, 1)).to(memory_format=layout)
    adam = torch.optim.Adam([*generator.parameters(), *discriminator.parameters()], 2e-4, (0.5, 0.999))
    data = torch.randn(batch, 2, 64, 64)

    def step():
        adam.zero_grad()
        real, fake = discriminator(data), discriminator(generator(torch.randn(batch, 100)))
        loss = (functional.softplus(-real) + functional.softplus(fake)).mean()
        loss.backward(inputs=list(discriminator.parameters()), retain_graph=True)
        functional.softplus(-fake).mean().backward(inputs=list(generator.parameters()))
        adam.step()

    return step


def transformer_step(batch):
    layers = [nn.TransformerEncoderLayer(64, 4, 256, 0, "gelu", batch_first=True) for _ in range(3)]
    body, head = nn.Sequential(nn.Linear(200, 64), *layers), nn.Linear(64, 1)
    adam = torch.optim.Adam([*body.parameters(), *head.parameters()])
    data, targets = torch.randn(batch, 10, 200), torch.full((batch, 1), 0.5)

    def step():
        adam.zero_grad()
        functional.binary_cross_entropy_with_logits(head(body(data).mean(1)), targets).backward()
        adam.step()

    return step


layouts = [torch.contiguous_format, torch.channels_last]
steps = [dcgan_step(16, 64, layout) for layout in layouts] if sys.argv[1] == "dcgan" else [transformer_step(256)]
print(1e3 * min(statistics.median(timeit.repeat(step, number=1, repeat=17)[2:]) for step in steps))
