"""What the registry does not say, or says wrongly.

A pattern is a regular expression over command names without their gl prefix; see Command.matches. An expression is
C++ over the command's parameters, and only ever calls named helpers. In each table the first match wins.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pointer:
    """`helper` names a pair of functions: one in capture/preload/payloads.h and one in replay/inputs.h."""

    commands: str
    params: str
    helper: str
    arguments: str = ""


TEXTURE = "(Tex|Texture|MultiTex)"
ELEMENTS = "Draw(Range)?Elements(Instanced)?(BaseVertex)?(BaseInstance)?"
MULTI_ELEMENTS = "MultiDrawElements(BaseVertex)?"
UNPACK = "GL_PIXEL_UNPACK_BUFFER_BINDING"
PACK = "GL_PIXEL_PACK_BUFFER_BINDING"
INDIRECT = "GL_DRAW_INDIRECT_BUFFER_BINDING"
PIXELS = "pixels|data|table|image"
ASSEMBLY_PROGRAMS = "(Bind|Is)ProgramARB|(Gen|Delete)ProgramsARB|(Get)?NamedProgram.*EXT"

POINTERS = [
    # Images
    Pointer(f"Compressed{TEXTURE}(Sub)?Image3D", "data|bits", "compressed", "imageSize, width, height, depth"),
    Pointer(f"Compressed{TEXTURE}(Sub)?Image2D", "data|bits", "compressed", "imageSize, width, height, 1"),
    Pointer(f"Compressed{TEXTURE}(Sub)?Image1D", "data|bits", "compressed", "imageSize, width, 1, 1"),
    Pointer(f"{TEXTURE}(Sub)?Image3D", PIXELS, "image", "{format, type, width, height, depth, true}"),
    Pointer(f"{TEXTURE}(Sub)?Image2D|DrawPixels|ConvolutionFilter2D", PIXELS, "image", "{format, type, width, height}"),
    Pointer(f"{TEXTURE}(Sub)?Image1D|ColorTable|ConvolutionFilter1D", PIXELS, "image", "{format, type, width}"),
    Pointer("ColorSubTable", PIXELS, "image", "{format, type, count}"),
    Pointer("SeparableFilter2D", "row", "image", "{format, type, width}"),
    Pointer("SeparableFilter2D", "column", "image", "{format, type, height}"),
    Pointer("Bitmapx?", "bitmap", "image", "{GL_COLOR_INDEX, GL_BITMAP, width, height}"),
    Pointer("PolygonStipple", "mask", "image", "{GL_COLOR_INDEX, GL_BITMAP, 32, 32}"),
    Pointer("PixelMap(f|ui|us)v", "values", "buffered", f"{UNPACK}, mapsize"),
    Pointer("Clear(Named)?Buffer(Sub)?Data|ClearTex(Sub)?Image", "data", "optional_array", "pixel_size(format, type)"),
    # Results that are verified, unless they go to a buffer object
    Pointer("Readn?Pixels", PIXELS, "read_back", f"{PACK}, ImageShape{{format, type, width, height}}"),
    Pointer(
        "GetTextureSubImage", PIXELS, "read_back", f"{PACK}, ImageShape{{format, type, width, height, depth, true}}"
    ),
    Pointer(
        f"Getn?{TEXTURE}Image", f"{PIXELS}|img", "read_back", f"{PACK}, driver::shape_of(features, LEVEL, format, type)"
    ),
    Pointer(
        f"Getn?Compressed{TEXTURE}Image",
        f"{PIXELS}|img",
        "read_back",
        f"{PACK}, driver::compressed_size_of(features, LEVEL)",
    ),
    Pointer("GetCompressedTextureSubImage", PIXELS, "read_back", f"{PACK}, bufSize"),
    Pointer("Get(Named)?BufferSubData", "data", "read_back", "GL_NONE, size"),
    # Other results that may go to a buffer object
    Pointer(
        "Getn?(PixelMap(f|ui|us)v|PolygonStipple|ColorTable|ConvolutionFilter|SeparableFilter|Histogram|Minmax)",
        f"{PIXELS}|values|mask|pattern|row|column|span",
        "destination",
        PACK,
    ),
    Pointer("GetVertexAttrib(I?i|Iui|f|d)v", "params", "output", "parameter_count(pname)"),
    Pointer("GetSynciv", "values", "output", "({count|bufSize} > 0 ? 1 : 0)"),
    Pointer("GetQueryObjectu?i(64)?v", "params", "destination", "GL_QUERY_BUFFER_BINDING"),
    # Vertex arrays
    Pointer("VertexPointer", "pointer", "array_pointer", "ArraySlot::vertex"),
    Pointer("NormalPointer", "pointer", "array_pointer", "ArraySlot::normal"),
    Pointer("ColorPointer", "pointer", "array_pointer", "ArraySlot::color"),
    Pointer("SecondaryColorPointer", "pointer", "array_pointer", "ArraySlot::secondary_color"),
    Pointer("FogCoordPointer", "pointer", "array_pointer", "ArraySlot::fog_coordinate"),
    Pointer("IndexPointer", "pointer", "array_pointer", "ArraySlot::color_index"),
    Pointer("EdgeFlagPointer", "pointer", "array_pointer", "ArraySlot::edge_flag"),
    Pointer("PointSizePointer", "pointer", "array_pointer", "ArraySlot::point_size"),
    Pointer("TexCoordPointer", "pointer", "array_pointer", "ArraySlot::active_texture"),
    Pointer("MultiTexCoordPointer", "pointer", "array_pointer", "texture_slot(texunit - GL_TEXTURE0)"),
    Pointer("VertexAttrib[IL]?Pointer", "pointer", "array_pointer", "generic_slot(index)"),
    Pointer("InterleavedArrays", "pointer", "interleaved_pointer"),
    # Draws
    Pointer(ELEMENTS, "indices", "buffered", "GL_ELEMENT_ARRAY_BUFFER_BINDING, indices_size(count, type)"),
    Pointer(MULTI_ELEMENTS, "indices", "index_lists", "count, type, {drawcount|primcount}"),
    Pointer(f"MultiDrawArrays|{MULTI_ELEMENTS}", "first|count|basevertex", "array", "{drawcount|primcount}"),
    Pointer("DrawArraysIndirect", "indirect", "buffered", f"{INDIRECT}, 16"),
    Pointer("DrawElementsIndirect", "indirect", "buffered", f"{INDIRECT}, 20"),
    Pointer(
        "MultiDrawArraysIndirect",
        "indirect",
        "buffered",
        f"{INDIRECT}, strided_size({{drawcount|primcount}}, stride, 16)",
    ),
    Pointer(
        "MultiDrawElementsIndirect",
        "indirect",
        "buffered",
        f"{INDIRECT}, strided_size({{drawcount|primcount}}, stride, 20)",
    ),
    Pointer("MultiDraw(Arrays|Elements)IndirectCount", "indirect", "buffer_offset", INDIRECT),
    Pointer("CallLists", "lists", "array", "list_names_size(n, type)"),
    Pointer("Map1[fd]", "points", "array", "control_point_count(target, stride, order)"),
    Pointer("Map2[fd]", "points", "array", "control_point_count(target, ustride, uorder, vstride, vorder)"),
    Pointer("SelectBuffer|FeedbackBuffer", "buffer", "kept_buffer", "size"),
    # Text
    Pointer("ShaderSource|CompileShaderInclude", "string|path", "texts", "count, length"),
    Pointer("ShaderSource|CompileShaderInclude", "length", "text_lengths"),
    Pointer("CreateShaderProgramv|TransformFeedbackVaryings", "strings|varyings", "texts", "count, nullptr"),
    Pointer("GetUniformIndices", "uniformNames", "texts", "uniformCount, nullptr"),
    Pointer("Object(Ptr)?Label", "label", "optional_text", "length"),
    Pointer("DebugMessageInsert|PushDebugGroup", "buf|message", "text", "length"),
    Pointer("(InsertEvent|PushGroup)Marker|LabelObject", "marker|label", "optional_text", "marker_length(length)"),
    Pointer("StringMarkerGREMEDY", "string", "text", "marker_length(len)"),
    Pointer("(Named)?ProgramString", "string", "text", "len"),
    Pointer("(Delete|Is|Get)?NamedString(iv)?", "name", "text", "namelen"),
    Pointer("NamedString", "string", "text", "stringlen"),
    # Plain arrays
    Pointer("(Named)?Buffer(Data|Storage|SubData)", "data", "optional_array", "size"),
    Pointer("(Program|Shader)Binary", "binary", "array", "length"),
    Pointer("Clear(NamedFrameb|B)uffer(f|i|ui)v", "value", "array", "clear_value_count(buffer)"),
    Pointer("(Viewport|Scissor)(Exclusive)?Arrayv(NV)?", "v", "array", "count * 4L"),
    Pointer("DepthRangeArray[fd]?v(NV)?", "v", "array", "count * 2L"),
    Pointer("Matrix(Load|Mult)(Transpose)?[fd]", "m", "array", "16"),
    Pointer("DrawTex[sifx]v", "coords", "array", "5"),
    Pointer("ClipPlane[fx]", "equation|eqn", "array", "4"),
    Pointer("(Named)?FramebufferSampleLocationsfv(NV)?", "v", "array", "count * 2L"),
    Pointer("WindowRectangles", "box", "array", "count * 4L"),
    Pointer("Bind(Buffers(Base|Range)|(Image)?Textures|Samplers|VertexBuffers)", ".*", "optional_array", "count"),
    Pointer("VertexArrayVertexBuffers", ".*", "optional_array", "count"),
    Pointer("(Invalidate|Discard).*Framebuffer.*", "attachments", "array", "numAttachments"),
    Pointer("(NamedF|F)ramebufferDrawBuffers", "bufs", "array", "n"),
    Pointer("SpecializeShader", "pConstant.*", "array", "numSpecializationConstants"),
    Pointer("PrioritizeTextures", "priorities", "array", "n"),
    Pointer("DebugMessageControl", "ids", "array", "count"),
    Pointer("DebugMessageCallback(AMD)?", "userParam", "address"),
    Pointer("(Get)?ObjectPtrLabel", "ptr", "sync_pointer"),
]

# Pointers with gaps in what they lead to, which replay takes as POINTERS says. These calls save them without the gaps.
SAVED_WITHOUT_GAPS = [
    ("Map1[fd]", "points", "control_points(points, sizeof *points, target, stride, order)"),
    ("Map2[fd]", "points", "control_points(points, sizeof *points, target, ustride, uorder, vstride, vorder)"),
    ("MultiDrawArraysIndirect", "indirect", "indirect_commands(indirect, {drawcount|primcount}, stride, 16)"),
    ("MultiDrawElementsIndirect", "indirect", "indirect_commands(indirect, {drawcount|primcount}, stride, 20)"),
]

# The namespace of an object name, where the registry gives none or the wrong one. Display lists keep their names.
NAMESPACES = [
    (ASSEMBLY_PROGRAMS, "programs?", "Namespace::assembly_program"),
    ("CopyImageSubData(NV)?", "srcName", "namespace_of(srcTarget)"),
    ("CopyImageSubData(NV)?", "dstName", "namespace_of(dstTarget)"),
    ("ObjectLabel", "name", "namespace_of(identifier)"),
    ("LabelObject", "object", "namespace_of(type)"),
    (".*Fences?(iv)?NV", "fences?", "Namespace::fence"),
    ("BeginConditionalRender", "id", "Namespace::query"),
    ("(Gen|Delete)Framebuffers|BindFramebuffer", "framebuffers?", "Namespace::framebuffer"),
    ("(Gen|Delete)Renderbuffers|BindRenderbuffer", "renderbuffers?", "Namespace::renderbuffer"),
]

# Values that replay passes through a method of the player.
TRANSLATIONS = [
    ("ReadBuffer", "src|mode", "read_buffer_for(player.stage(), {0})"),
    ("(NamedF|F)ramebuffer(Draw|Read)Buffer", "buf|src|mode", "color_buffer_for(player.stage(), framebuffer, {0})"),
    ("GetFramebufferAttachmentParameteriv", "attachment", "attachment_for(player.stage(), target, {0})"),
    ("ProgramUniform.*", "location", "player.resources().location(program, {0})"),
    ("Uniform.*", "location", "player.resources().location(player.features(), {0})"),
    ("ClientWaitSync", "flags", "{0} | GL_SYNC_FLUSH_COMMANDS_BIT"),
    ("ClientWaitSync", "timeout", "Player::wait_limit(stored_result)"),
    # Mesa keeps a stride in 16 bits, and so would not tell a wider one.
    (".*Pointer|InterleavedArrays|VertexArray.*Offset", "stride", "std::min({0}, 32767)"),
    # Lists keep their names, so this only reserves names, at a cost in memory for each.
    ("GenLists", "range", "std::min({0}, 256)"),
    ("Are.*Resident(NV)?|GetActiveUniformsiv|GetUniformIndices", "n|uniformCount", "std::min({0}, 1 << 20)"),
    ("UniformBlockBinding", "uniformBlockIndex", "player.resources().find(program, GL_UNIFORM_BLOCK, {0})"),
    (
        "ShaderStorageBlockBinding",
        "storageBlockIndex",
        "player.resources().find(program, GL_SHADER_STORAGE_BLOCK, {0})",
    ),
]

# The fields of an ArrayDraw, and the parameters that give them.
ARRAY_DRAWS = f"DrawArrays(Instanced(BaseInstance)?)?|MultiDrawArrays|{ELEMENTS}|{MULTI_ELEMENTS}"
ARRAY_DRAW_FIELDS = {
    "mode": "mode",
    "firsts": "first|start",
    "counts": "count",
    "index_type": "type",
    "indices": "indices",
    "base_vertices": "basevertex",
    "instances": "instancecount|primcount",
    "base_instance": "baseinstance",
}

INDIRECT_DRAWS = "(Multi)?Draw(Arrays|Elements)Indirect(Count)?"

# Draws whose vertices are not known from their arguments.
OPAQUE_DRAWS = f"{INDIRECT_DRAWS}|DrawTransformFeedback.*"
OTHER_DRAWS = "EvalMesh[12]|DrawPixels|DrawTex[sifx]v?"
RECTANGLES = "Rect[sifdx]v?"
PAINTING = (
    f"Begin|CallLists?|Clear(Buffer(f|i|ui)v|Bufferfi)?|Bitmap|CopyPixels|Accum|Blit(Named)?Framebuffer|{RECTANGLES}"
    f"|{ARRAY_DRAWS}|{OPAQUE_DRAWS}|{OTHER_DRAWS}"
)
ARRAY_STATE = (
    "(En|Dis)able(ClientState(Indexed|i)?|VertexAttribArray|VertexArray(Attrib)?)|PopClientAttrib|BindVertexArray"
    "|(Push)?ClientAttribDefault|Delete(Buffers|VertexArrays)|Vertex(Attrib|Binding)Divisor|BindVertexBuffers?"
    "|VertexAttrib([IL]?Format|Binding)"
)

CLIENT_STATE = "PopClientAttrib|(Push)?ClientAttribDefault"

# Which persistent mappings a command may read or write, or publishes to the GPU or to another context. Array draws and
# the helpers for images know for themselves. The functions are those of capture/preload/mapping_hooks.h.
MAPPED_INPUTS = [
    ("Begin", "save_mapped_for_block()"),
    (
        f"CallLists?|Clear(Buffer(f|i|ui)v|Bufferfi)?|Bitmapx?|(Copy|Draw)Pixels|{RECTANGLES}",
        "save_mapped_for_shaders()",
    ),
    ("(Get)?BufferSubData", "save_mapped_range({.target = target}, offset, size)"),
    ("(Get)?NamedBufferSubData", "save_mapped_range({.name = buffer}, offset, size)"),
    (
        "CopyBufferSubData",
        "save_mapped_range({.target = readTarget}, readOffset, size); "
        "save_mapped_range({.target = writeTarget}, writeOffset, size)",
    ),
    (
        "CopyNamedBufferSubData|NamedCopyBufferSubData",
        "save_mapped_range({.name = readBuffer}, readOffset, size); "
        "save_mapped_range({.name = writeBuffer}, writeOffset, size)",
    ),
    (
        f"{OPAQUE_DRAWS}|{OTHER_DRAWS}|Dispatch.*|Clear.*Data|Readn?Pixels|Getn?(Compressed)?{TEXTURE}(Sub)?Image"
        "|PixelMap.*|MemoryBarrier.*|FenceSync|SetFenceNV|Flush|Finish",
        "save_all_mapped()",
    ),
]

# Functions of capture/preload/hooks.h and mapping_hooks.h that run before the call is recorded. Every match counts.
BEFORE_RECORDING = [
    (PAINTING, "note_painting()"),
    ("Begin|CallLists?", "refresh_client_arrays()"),
    ("ArrayElement", "save_array_element(i)"),
    ("DrawTransformFeedback.*", "refuse_client_arrays(command)"),
    (f"(?!(En|Dis)able(ClientState|VertexAttribArray(ARB)?)$)({ARRAY_STATE})|VertexArray.*", "forget_arrays()"),
    ("EnableClientState", "switch_client_state(array, true)"),
    ("DisableClientState", "switch_client_state(array, false)"),
    ("EnableVertexAttribArray", "switch_array(generic_slot(index), true)"),
    ("DisableVertexAttribArray", "switch_array(generic_slot(index), false)"),
    ("(En|Dis)able", "note_capability(cap)"),
    (
        f"Bind(Buffer|VertexArray)|Delete(Buffers|VertexArrays)|VertexArrayElementBuffer|{CLIENT_STATE}",
        "forget_buffer_bindings()",
    ),
    (f"PixelStore[ifx]|{CLIENT_STATE}", "forget_unpacking()"),
    (f"ClientActiveTexture|{CLIENT_STATE}", "forget_client_texture()"),
    ("BindBuffer(Base|Range|Offset)(NV)?", "note_indexed_buffers(target, index, 1, &buffer)"),
    ("BindBuffers(Base|Range)", "note_indexed_buffers(target, first, count, buffers)"),
    (f"({TEXTURE}Buffer(Range)?|TransformFeedbackBuffer(Base|Range))", "expose_buffer(buffer)"),
    ("Buffer(Data|Storage)", "forget_contents({.target = target})"),
    ("NamedBuffer(Data|Storage)|InvalidateBuffer(Sub)?Data", "forget_contents({.name = buffer})"),
    ("DrawBuffers?|BindFramebuffer|PopAttrib", "note_target_change()"),
    ("(NamedFramebuffer|Framebuffer)?(Draw|Read)Buffer", "note_color_buffer({buf|mode|src})"),
    ("(NamedFramebuffer|Framebuffer)?DrawBuffers", "note_color_buffers(n, bufs)"),
    ("DeleteBuffers", "forget_mappings(n, buffers)"),
    ("UnmapBuffer", "save_mapping({.target = target})"),
    ("UnmapNamedBuffer", "save_mapping({.name = buffer})"),
    ("FlushMappedBufferRange", "save_mapping({.target = target}, offset, {length|size})"),
    ("FlushMappedNamedBufferRange", "save_mapping({.name = buffer}, offset, length)"),
]
# The same for those that run between the recording and the driver, and after the driver.
BEFORE_DRIVER = [
    ("Flush|Finish", "present_front_buffer()"),
    ("(Named)?Buffer(Data|Storage)", "if (!data) data = blank_contents(size)"),
]
AFTER_DRIVER = [
    ("LinkProgram|ProgramBinary", "save_program_resources({program|programObj})"),
    ("CreateShaderProgramv?", "save_program_resources(result)"),
    ("GetProgramBinary", "note_program_binary(program, binary, bufSize)"),
    ("MapBuffer", "if (result) note_mapping({.target = target}, 0)"),
    ("MapBufferRange", "if (result) note_mapping({.target = target}, offset)"),
    ("MapNamedBuffer", "if (result) note_mapping({.name = buffer}, 0)"),
    ("MapNamedBufferRange", "if (result) note_mapping({.name = buffer}, offset)"),
    # What the GPU has written by now is not to be taken for the program's writing later.
    ("ClientWaitSync|Finish", "if (has_persistent_mappings()) save_all_mapped()"),
]

# Functions of capture/preload/answers.h that stand in for the driver while a context is recorded.
ANSWERS = [
    ("GetError", "answer_error()"),
    ("GetString", "answer_string(name)"),
    ("GetStringi", "answer_string(name, index)"),
    ("Get(Integer|Integer64|Float|Double)v", "answer_number(gl::DRIVER, pname, {data|params})"),
    ("ProgramBinary", "answer_program_binary(gl::DRIVER, program, binaryFormat, binary, length)"),
]

# What replay does in place of calling the driver.
REPLAYED_AS = [
    ("DrawBuffer", "set_draw_buffer(player.stage(), {buf|mode})"),
    ("DrawBuffers", "gl::DRIVER(n, draw_buffers_for(player.stage(), n, bufs).data())"),
    (
        "(NamedF|F)ramebufferDrawBuffers",
        "gl::DRIVER(framebuffer, n, draw_buffers_for(player.stage(), framebuffer, n, bufs).data())",
    ),
    ("DeleteLists", "player.lists().delete_lists(list, range)"),
    ("Accum", "accumulate(player.stage(), op, value)"),
    ("Clear", "clear(player.stage(), mask)"),
    (
        "ProgramBinary",
        "player.binaries().load(features, player.share_group(), program, binaryFormat, stored_binary.bytes)",
    ),
    ("GetError", "player.verifier().check_error(features, stored_result)"),
    ("RenderMode", "player.verifier().check_count(stored_result, gl::RenderMode(mode))"),
    ("TestFenceNV", "if (stored_result) gl::FinishFenceNV(fence)"),
]

# Conditions without which the driver would read outside glreel's memory, so that the call is left out. Draws get theirs
# from ARRAY_DRAWS and INDIRECT_DRAWS. Every match counts.
GUARDS = [
    ("ArrayElement", "player.draws().allows_element(i)"),
    ("DrawTransformFeedback.*", "player.draws().allows_any_vertex()"),
    ("BindBuffersRange", "!buffers || (offsets && sizes)"),
    ("BindVertexBuffers|VertexArrayVertexBuffers", "!buffers || (offsets && strides)"),
    ("(Named)?BufferSubData", "data || size <= 0"),
    # With this target the driver would go on using the payload's memory.
    ("Buffer(Data|Storage)", "target != GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD"),
    # In a list, Mesa takes these offsets for addresses, and compiles the enabling of an array.
    (
        f"Compressed{TEXTURE}(Sub)?Image[123]D|PixelMap(f|ui|us)v",
        "stored_{data|bits|values}.address == 0 || !player.lists().is_compiling()",
    ),
    ("PixelMap(f|ui|us)v", "values || mapsize <= 0 || !player.lists().is_compiling()"),
    ("Enable", "driver::slot_of_capability(cap) == ArraySlot::none || !player.lists().is_compiling()"),
]
# Where a null pointer is not GL's way to say "no image".
NEEDS_IMAGE = f"(Compressed)?{TEXTURE}SubImage[123]D|DrawPixels|PolygonStipple|ColorSubTable|.*Filter[12]D"

# What runs between those conditions and the driver.
BEFORE_REPLAY = [
    ("Begin|CallLists?", "if (player.expects_elements()) player.draws().prepare_for_elements()"),
    ("CallLists?|ListBase", "player.lists().check(call)"),
    ("DrawRangeElements", "player.draws().narrow(start, end, 0)"),
    ("DrawRangeElementsBaseVertex", "player.draws().narrow(start, end, basevertex)"),
]

# Methods of the player that run after the driver.
AFTER_REPLAY = [
    ("(New|End)List", "if (features.is_compatibility()) player.lists().note_open_list()"),
    ("PopAttrib", "if (features.is_compatibility()) player.lists().note_attributes_popped()"),
    ("RenderMode", "if (features.is_compatibility()) player.draws().note_render_mode()"),
    ("(Named)?Buffer(Data|Storage)", "++player.stage().context().shared->buffer_resizes"),
    ("EnableClientState", "player.arrays().note_enabled(driver::slot_of_capability(array))"),
    (
        "Enable",
        "if (const auto slot = driver::slot_of_capability(cap); slot != ArraySlot::none) "
        "player.arrays().note_enabled(slot)",
    ),
    ("Disable", "if (driver::slot_of_capability(cap) != ArraySlot::none) player.arrays().note_change()"),
    ("EnableVertexAttribArray", "player.arrays().note_enabled(generic_slot(index))"),
    ("EnableClientState(Indexed|i)", "player.arrays().note_enabled(texture_slot(index))"),
    ("EnableVertexArrayAttrib", "player.arrays().note_enabled(vaobj, bit_of(generic_slot(index)))"),
    ("EnableVertexArray", "player.arrays().note_enabled(vaobj, all_slots)"),
    ("BindVertexArray(APPLE)?|PopClientAttrib", "player.arrays().note_object_bound()"),
    ("DeleteVertexArrays(APPLE)?", "player.arrays().note_objects_deleted(n, arrays)"),
    (f"DeleteBuffers|{CLIENT_STATE}", "player.arrays().forget()"),
    ("VertexArray.*Offset", "player.arrays().forget(vaobj)"),
    ("VertexAttribBinding|BindVertexBuffers", "player.arrays().with_bindings().forget()"),
    ("VertexArray((Vertex)?AttribBinding|VertexBuffers)", "player.arrays().with_bindings().forget(vaobj)"),
    ("BindVertexBuffer", "if (buffer == 0) player.arrays().with_bindings().forget()"),
    ("VertexArray(Bind)?VertexBuffer", "if (buffer == 0) player.arrays().with_bindings().forget(vaobj)"),
    (f"{ARRAY_STATE}|VertexArray.*", "player.arrays().note_change()"),
    (
        "ClearBufferfv",
        "if (buffer == GL_COLOR && drawbuffer == 0 && draws_on_both_sides(player.stage())) "
        "gl::DRIVER(buffer, 1, value)",
    ),
    ("GetSynciv", "Player::wait_if_signaled(sync, stored_values)"),
    ("LinkProgram", "player.binaries().note_link(player.share_group(), {program|programObj})"),
    ("InterleavedArrays", "player.client_memory().separate_interleaved()"),
    ("LinkProgram|ProgramBinary", "player.resources().forget({program|programObj})"),
]

# Questions that change nothing. Unless it verifies, replay asks only those whose answer goes to a buffer object.
QUERIES = "Get(?!QueryBufferObject).*|Is[A-Z].*|Are.*Resident(NV)?|Readn?Pixels|Check.*Status|QueryMatrixx"
# Hints about the recorded process's own memory and code.
NOT_REPLAYED = "(L|Unl)ockArrays|DebugMessageCallback(AMD)?"

# Commands that pass handles or addresses which mean nothing in another process.
UNSUPPORTED = (
    ".*Handle(?!ARB$).*|Get(Texture|TextureSampler|Image)Handle.*|.*EGLImage.*|.*AddressRangeNV|VDPAU.*|.*Vk.*"
    "|.*(Named)?Buffer(Non)?ResidentNV|Import.*|.*Storage(Mem|External).*|CreateSyncFromCLevent"
    # Their arrays and answers have sizes that replay cannot check.
    "|.*ElementArray(APPLE|ATI)|DrawMeshArraysSUN|.*ArrayObjectATI|.*FormatNV|GetPath(Metric.*|Spacing)NV"
    "|GetProgramResourcefvNV"
)

# Extensions that have no unsupported command, but give a supported one a meaning that a trace cannot hold.
HIDDEN_EXTENSIONS = [
    "GL_AMD_pinned_memory",
    "GL_APPLE_client_storage",
    "GL_OES_EGL_image_external",
    "GL_OES_EGL_image_external_essl3",
]

# The bits of CommandInfo::traits. Every match counts.
TRAITS = {
    "vertex": "Vertex[234][sifdxhb]v?(NV)?|VertexP[234]uiv?|ArrayElement|EvalCoord[12][fdx]v?|EvalPoint[12]",
    "attribute": "VertexAttrib[ILP]?[1234].*",
    "rectangle": RECTANGLES,
    "array_draw": ARRAY_DRAWS,
    "other_draw": f"{OPAQUE_DRAWS}|{OTHER_DRAWS}",
    # Section 21.4.1 of the GL 4.6 compatibility profile: commands that run at once while a list is compiled.
    "unlisted": f"{QUERIES}|{NOT_REPLAYED}|{ARRAY_STATE}|(Gen|Create|Delete).*|.*Pointer|InterleavedArrays"
    "|(New|End)List|(Feedback|Select)Buffer|RenderMode|ClientActiveTexture|PushClientAttrib|PixelStore[if]"
    "|PrimitiveRestartIndex|Flush.*|Finish|.*Sync|Bind(Buffer.*|Framebuffer|Renderbuffer|AttribLocation|FragData.*)"
    "|(Named|Copy|CopyNamed)?Buffer(Data|SubData|Storage)|(Unm|M)ap(Named)?Buffer.*|(Named)?(Frame|Render)buffer.*"
    "|(Attach|Detach|Compile)Shader|ShaderSource|(Link|Validate)Program|Program(Binary|Parameteri)|TexBuffer.*"
    "|GenerateMipmap|TexStorage.*|TexImage[23]DMultisample"
    "|TransformFeedbackVaryings|Debug.*|(Push|Pop)DebugGroup|Object(Ptr)?Label",
    # Once these are used, a draw may change more than the framebuffer.
    "side_effects": "Begin(TransformFeedback|ConditionalRender|Query.*)|BindImageTextures?|MemoryBarrier.*",
}
