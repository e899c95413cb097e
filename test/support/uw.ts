/** The real UW frame's three road users: their peaks as measured with NumPy, and model-labelled boxes in its photo. */
export const UW_OBJECTS = {
  pedestrian: { rangeM: 3.57, velocityMps: 1.08, azimuthDeg: 23.2, box: [1075, 355, 1208, 812] },
  cyclist: { rangeM: 3.12, velocityMps: 1.34, azimuthDeg: -31.6, box: [178, 385, 496, 866] },
  car: { rangeM: 18.74, velocityMps: -6.43, azimuthDeg: -11.1, box: [482, 522, 612, 600] },
};
