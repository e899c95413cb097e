// Each begins with a car from (20, 10) to (60, 40) in a picture of 200 x 100.

export const VOC = `<annotation><filename>copy.jpg</filename><size><width>100</width><height>50</height></size>
<object><name>car</name><bndbox><xmin>10</xmin><ymin>5</ymin><xmax>30</xmax><ymax>20</ymax></bndbox></object></annotation>`;

export const CVAT_VIDEO = `<?xml version="1.0" encoding="utf-8"?>
<annotations><meta><task><original_size><width>200</width><height>100</height></original_size></task></meta>
<track id="4" label="car"><box frame="1" outside="0" xtl="20" ytl="10" xbr="60" ybr="40"/>
<polygon frame="2" outside="0" points="30,10;70,40;40,30"/>
<box frame="3" outside="1" xtl="30" ytl="10" xbr="70" ybr="40" rotation="10"/></track></annotations>`;

const shape = {
  label: 'car',
  shape_type: 'rectangle',
  points: [
    [30, 20],
    [10, 5],
  ],
};
export const LABELME = { imageWidth: 100, imageHeight: 50, shapes: [shape] };

const key = (frame, x, enabled) => ({ frame, x, y: 10, width: 20, height: 30, enabled });
const track = { labels: ['car'], framesCount: 10, duration: 0.4, sequence: [key(1, 10, true), key(5, 50, false)] };
export const LABEL_STUDIO_VIDEO = [
  { data: { video: '/data/a.mp4' }, annotations: [{ id: 1, result: [{ value: track }] }] },
];
