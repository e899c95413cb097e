import { basename } from 'node:path';
import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import type { PictureSize } from '@main/domain/camera/calibration';
import type { CameraBox } from '@main/domain/camera/projection';
import { FileError } from '@main/domain/errors';
import { childrenOf, textAt, type XmlElement } from '../xml';
import { type BoxedPicture, boxOfPoints, scaledBox, trackOf, turnedBox } from './picture-box';

/** Pascal VOC: a file a picture, named after it. Its <filename> is often that of a copy, so it is not used. */
export function vocPicture(path: string, root: XmlElement, picture: PictureSize): BoxedPicture {
  const [width, height] = ['width', 'height'].map((side) => Number(textAt(root, 'size', side)));
  const boxes = childrenOf(root, 'object').map((object, index) => {
    const className = textAt(object, 'name');
    const outline = outlineOf(object);
    if (!className || !outline)
      throw new FileError(path, `object ${index + 1} lacks its <name>, or a number in its <bndbox>. Export it again.`);
    // ImageNet's videos name the track so, and CVAT as an attribute.
    const attributes = childrenOf(object, 'attributes').flatMap((all) => childrenOf(all, 'attribute'));
    const attribute = attributes.find((one) => textAt(one, 'name') === 'track_id');
    const track = trackOf(textAt(object, 'trackid') ?? (attribute && textAt(attribute, 'value')));
    return { className, score: 1, track, ...scaledBox(outline, picture, width, height) };
  });
  return { name: basename(path), boxes };
}

/** Some tools write the corners in the order drawn, or a decimal comma. roLabelImg turns its boxes, in radians. */
function outlineOf(object: XmlElement): CameraBox | undefined {
  function numbers(parent: string, ...names: string[]): number[] | undefined {
    const found = names.map((name) => Number(textAt(object, parent, name)?.replace(',', '.') || NaN));
    return found.every(Number.isFinite) ? found : undefined;
  }
  const corners = numbers('bndbox', 'xmin', 'ymin', 'xmax', 'ymax');
  if (corners) return boxOfPoints(corners);
  const turned = numbers('robndbox', 'cx', 'cy', 'w', 'h', 'angle');
  return turned && turnedBox(turned[0], turned[1], turned[2], turned[3], turned[4] * DEGREES_PER_RADIAN);
}
