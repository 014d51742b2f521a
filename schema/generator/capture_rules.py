"""What a wrapper does besides recording its call. The tables are written as those of rules.py are."""

from .rules import ARRAY_STATE, CLIENT_STATE, OPAQUE_DRAWS, OTHER_DRAWS, PAINTING, RECTANGLES, TEXTURE

# Pointers with gaps in what they lead to, which replay takes as POINTERS says. These calls save them without the gaps.
SAVED_WITHOUT_GAPS = [
    ("Map1[fd]", "points", "control_points(points, sizeof *points, target, stride, order)"),
    ("Map2[fd]", "points", "control_points(points, sizeof *points, target, ustride, uorder, vstride, vorder)"),
    ("MultiDrawArraysIndirect", "indirect", "indirect_commands(indirect, {drawcount|primcount}, stride, 16)"),
    ("MultiDrawElementsIndirect", "indirect", "indirect_commands(indirect, {drawcount|primcount}, stride, 20)"),
]

# Which persistent mappings a command may read or write, or publishes to the GPU or to another context. Array draws and
# the helpers for images know for themselves. The functions are those of capture/preload/mapping_hooks.h.
MAPPED_INPUTS = [
    ("Begin", "save_mapped_for_block()"),
    (
        f"CallLists?|Clear(Buffer(f|i|ui)v|Bufferfi)?|Bitmapx?|(Copy|Draw)Pixels|{RECTANGLES}",
        "save_mapped_for_shaders()",
    ),
    ("(Get)?(Named)?BufferSubData", "save_mapped_range(BUFFER, offset, size)"),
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
    # Replay cannot restore a back buffer while it compiles a list.
    (f"Blit.*Framebuffer|ClearNamedFramebuffer.*|Readn?Pixels|Copy(Pixels|{TEXTURE}.*)|NewList", "note_window_use()"),
    ("BindFramebuffer|DeleteFramebuffers", "note_framebuffer_binding()"),
    ("DebugMessageCallback(AMD)?", "note_debug_output()"),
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
    ("(Named)?Buffer(Data|Storage)|InvalidateBuffer(Sub)?Data", "forget_contents(BUFFER)"),
    ("DrawBuffers?|BindFramebuffer|PopAttrib", "note_target_change()"),
    ("(NamedFramebuffer|Framebuffer)?(Draw|Read)Buffer", "note_color_buffer({buf|mode|src})"),
    ("(NamedFramebuffer|Framebuffer)?DrawBuffers", "note_color_buffers(n, bufs)"),
    ("DeleteBuffers", "forget_mappings(n, buffers)"),
    ("Unmap(Named)?Buffer", "save_mapping(BUFFER)"),
    ("FlushMapped(Named)?BufferRange", "save_mapping(BUFFER, offset, {length|size})"),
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
    ("Map(Named)?Buffer", "if (result) note_mapping(BUFFER, 0)"),
    ("Map(Named)?BufferRange", "if (result) note_mapping(BUFFER, offset)"),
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
    (
        "(Named)?BufferStorage",
        "readable_mappings().make_storage(current.context->features, BUFFER, flags, "
        "[=](GLbitfield wider) { gl::DRIVER({target|buffer}, size, data, wider); })",
    ),
    (
        "Map(Named)?BufferRange",
        "readable_mappings().map_range(current.context->features, BUFFER, length, access, "
        "[=](GLbitfield wider) { return gl::DRIVER({target|buffer}, offset, length, wider); })",
    ),
    (
        "Map(Named)?Buffer",
        "readable_mappings().map_whole(current.context->features, BUFFER, access, "
        "[=](GLenum wider) { return gl::DRIVER({target|buffer}, wider); })",
    ),
]
# What changes an answer that the driver has given without an error, before that is recorded.
CORRECTIONS = [
    ("Get(Named)?BufferParameteri(64)?v", "correct_buffer_parameter(BUFFER, pname, params)"),
    ("Get(Named)?BufferPointerv", "correct_buffer_pointer(BUFFER, params)"),
]
