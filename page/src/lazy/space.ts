/** The picture in 3D. It draws only when something has changed. */

import {
  Box3,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PerspectiveCamera,
  PolarGridHelper,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
  type LineBasicMaterial,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export interface Model {
  nodes: { id: string; x: number; y: number; z: number; radius: number; color: string; isDim: boolean }[];
  links: { source: string; target: string; width: number; color: string; isDim: boolean }[];
  floor: string;
}

/** Told after each frame where a node's label belongs, in pixels, and how near it is. */
export type Pin = (id: string, x: number, y: number, nearness: number) => void;

const UP = new Vector3(0, 1, 0);
const FIELD_OF_VIEW = 24;
// Nearly from the front, where no label covers another.
const VIEWPOINT = new Vector3(0.2, 0.12, 1);
const [ARROW, MARGIN, LEAST_REACH] = [12, 72, 620];
const KEY_TURN = Math.PI / 18;
const [BALL, ROD, TIP] = [new SphereGeometry(1, 28, 18), new CylinderGeometry(1, 1, 1, 6), new ConeGeometry(1, 1, 10)];

const look = (color: string, isDim: boolean) => ({ color, transparent: isDim, opacity: isDim ? 0.18 : 1 });

export function createSpace(canvas: HTMLCanvasElement, pin: Pin) {
  const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1, 50_000);
  const controls = new OrbitControls(camera, canvas);
  const places = new Map<string, Vector3>();
  const shapes = new Group();
  const floor = new PolarGridHelper(1, 12, 4, 72, 0xffffff, 0xffffff);
  camera.add(new DirectionalLight(0xffffff, 1.1).translateX(-300).translateY(500));
  const scene = new Scene().add(shapes, floor, camera, new HemisphereLight(0xffffff, 0x8890a8, 2.2));
  let nodes: Model["nodes"] = [];

  function draw() {
    renderer.render(scene, camera);
    for (const { id, radius } of nodes) {
      const below = new Vector3(0, -radius, 0).applyQuaternion(camera.quaternion).add(places.get(id)!);
      const { x, y, z } = below.project(camera);
      pin(id, ((1 + x) / 2) * canvas.clientWidth, ((1 - y) / 2) * canvas.clientHeight, 1 - z);
    }
  }

  function resize() {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.updateProjectionMatrix();
    draw();
  }

  function fit() {
    const points = nodes.map((node) => places.get(node.id)!);
    const box = new Box3().setFromPoints(points).expandByScalar(MARGIN);
    const [center, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    const reach = Math.max(size.y, size.x / camera.aspect, LEAST_REACH) / 2;
    controls.target.copy(center);
    camera.position
      .copy(center)
      .add(VIEWPOINT.clone().setLength(reach / Math.tan((FIELD_OF_VIEW * Math.PI) / 360) + size.z / 3));
    floor.position.set(center.x, box.min.y + MARGIN * 0.66, center.z);
    floor.scale.setScalar(Math.min(size.x / 2, reach * 0.55));
    controls.update();
  }

  function addArrow({ source, target, width, color, isDim }: Model["links"][number], clearance: number) {
    const from = places.get(source)!;
    const way = places.get(target)!.clone().sub(from);
    const length = way.length() - clearance - ARROW;
    const material = new MeshBasicMaterial(look(color, isDim));
    const [rod, tip] = [new Mesh(ROD, material), new Mesh(TIP, material)];
    rod.quaternion.setFromUnitVectors(UP, way.normalize());
    tip.quaternion.copy(rod.quaternion);
    rod.scale.set(width / 2, length, width / 2);
    tip.scale.set(3 + width / 2, ARROW, 3 + width / 2);
    rod.position.copy(from).addScaledVector(way, length / 2);
    tip.position.copy(from).addScaledVector(way, length + ARROW / 2);
    shapes.add(rod, tip);
  }

  function show(model: Model) {
    const isFirst = !places.size;
    nodes = model.nodes;
    for (const { id, x, y, z } of nodes) places.set(id, new Vector3(x, y, z));
    for (const shape of shapes.children) (shape as Mesh<never, MeshBasicMaterial>).material.dispose();
    shapes.clear();
    for (const { id, radius, color, isDim } of nodes) {
      const ball = new Mesh(BALL, new MeshLambertMaterial(look(color, isDim)));
      ball.position.copy(places.get(id)!);
      ball.scale.setScalar(radius);
      shapes.add(ball);
    }
    const radii = new Map(nodes.map((node) => [node.id, node.radius]));
    for (const link of model.links) addArrow(link, radii.get(link.target) ?? 0);
    (floor.material as LineBasicMaterial).color = new Color(model.floor);
    if (isFirst) fit();
    draw();
  }

  function turn(sideways: number, upwards: number) {
    controls.rotateLeft(sideways * KEY_TURN);
    controls.rotateUp(upwards * KEY_TURN);
  }

  const sizes = new ResizeObserver(resize);
  sizes.observe(canvas);
  controls.addEventListener("change", draw);
  resize();
  return {
    show,
    fit,
    turn,
    zoom: (factor: number) => controls.dollyOut(factor),
    close() {
      sizes.disconnect();
      controls.dispose();
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}

(globalThis.graphkeepParts ??= {}).space = createSpace;
