{ The lit tetrahedron in Free Pascal. It runs until its window is closed, or for as many frames as its one argument
  says. It declares the few functions that it uses, so the compiler is all that it needs. }
program Tetrahedron;
{$mode objfpc}{$calling cdecl}{$linklib c}

uses Math, SysUtils;

const
  Triangles = $0004; Front = $0404; CullFace = $0B44; Lighting = $0B50; DepthTest = $0B71; Position = $1203;
  AmbientAndDiffuse = $1602; Modelview = $1700; Projection = $1701; Flat = $1D00; Light0 = $4000;
  ColorAndDepth = $4100; DepthBitsHint = $21005; StencilBitsHint = $21006;
  Corners: array[0..3, 0..2] of Single = ((1, -1, -1), (-1, 1, -1), (-1, -1, 1), (1, 1, 1));
  { Three corners, then the one that the face looks away from. }
  Faces: array[0..3, 0..3] of Integer = ((0, 1, 3, 2), (0, 3, 2, 1), (1, 2, 3, 0), (0, 2, 1, 3));
  LightDirection: array[0..3] of Single = (0.5, 0.8, 1, 0);
  Green: array[0..3] of Single = (0.3, 0.85, 0.6, 1);
  ToNormal: Single = -0.57735026;

function glfwInit: Integer; external 'glfw';
procedure glfwWindowHint(Hint, Value: Integer); external 'glfw';
function glfwCreateWindow(Width, Height: Integer; Title: PChar; Monitor, Share: Pointer): Pointer; external 'glfw';
procedure glfwMakeContextCurrent(Window: Pointer); external 'glfw';
function glfwWindowShouldClose(Window: Pointer): Integer; external 'glfw';
procedure glfwSwapBuffers(Window: Pointer); external 'glfw';
procedure glfwPollEvents; external 'glfw';
procedure glfwTerminate; external 'glfw';

procedure glEnable(Feature: Cardinal); external 'GL';
procedure glShadeModel(Model: Cardinal); external 'GL';
procedure glLightfv(Light, Name: Cardinal; Values: PSingle); external 'GL';
procedure glMaterialfv(Face, Name: Cardinal; Values: PSingle); external 'GL';
procedure glClearColor(Red, Green, Blue, Alpha: Single); external 'GL';
procedure glClear(Buffers: Cardinal); external 'GL';
procedure glMatrixMode(Mode: Cardinal); external 'GL';
procedure glFrustum(Left, Right, Bottom, Top, Nearest, Farthest: Double); external 'GL';
procedure glLoadIdentity; external 'GL';
procedure glTranslatef(X, Y, Z: Single); external 'GL';
procedure glRotatef(Angle, X, Y, Z: Single); external 'GL';
procedure glBegin(Mode: Cardinal); external 'GL';
procedure glNormal3f(X, Y, Z: Single); external 'GL';
procedure glVertex3fv(Values: PSingle); external 'GL';
procedure glEnd; external 'GL';

procedure SetUp;
begin
  glEnable(DepthTest);
  glEnable(CullFace);
  glEnable(Lighting);
  glEnable(Light0);
  glShadeModel(Flat);
  glLightfv(Light0, Position, @LightDirection[0]);
  glMaterialfv(Front, AmbientAndDiffuse, @Green[0]);
  glClearColor(0.09, 0.10, 0.13, 1);
  glMatrixMode(Projection);
  glFrustum(-0.7, 0.7, -0.7, 0.7, 2, 12);
  glMatrixMode(Modelview);
end;

procedure Draw(Frame: Integer);
var
  Face, Corner, Behind: Integer;
begin
  glClear(ColorAndDepth);
  glLoadIdentity;
  glTranslatef(0, 0, -6);
  glRotatef(20 + 2 * Frame, 0.3, 1, 0);
  glBegin(Triangles);
  for Face := 0 to 3 do
  begin
    Behind := Faces[Face, 3];
    glNormal3f(ToNormal * Corners[Behind, 0], ToNormal * Corners[Behind, 1], ToNormal * Corners[Behind, 2]);
    for Corner := 0 to 2 do glVertex3fv(@Corners[Faces[Face, Corner], 0]);
  end;
  glEnd;
end;

var
  Window: Pointer;
  Frame: Integer = 0;
begin
  { Free Pascal traps floating-point exceptions, which GL drivers raise as a matter of course. }
  SetExceptionMask([exInvalidOp, exDenormalized, exZeroDivide, exOverflow, exUnderflow, exPrecision]);
  if glfwInit = 0 then Halt(1);
  glfwWindowHint(DepthBitsHint, 16);
  glfwWindowHint(StencilBitsHint, 0);
  Window := glfwCreateWindow(400, 400, 'Tetrahedron', nil, nil);
  if Window = nil then Halt(1);
  glfwMakeContextCurrent(Window);
  SetUp;
  while (Frame <> StrToIntDef(ParamStr(1), -1)) and (glfwWindowShouldClose(Window) = 0) do
  begin
    Draw(Frame);
    glfwSwapBuffers(Window);
    glfwPollEvents;
    Inc(Frame);
  end;
  glfwTerminate;
end.
