"""What a decoder does besides passing its call on. The tables are written as those of rules.py are."""

from .rules import ARRAY_STATE, CLIENT_STATE, TEXTURE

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

# What replay does in place of calling the driver.
REPLAYED_AS = [
    ("DrawBuffer", "set_draw_buffer(player.stage(), {buf|mode})"),
    ("DrawBuffers", "gl::DRIVER(n, draw_buffers_for(player.stage(), n, bufs).data())"),
    (
        "(NamedF|F)ramebufferDrawBuffers",
        "gl::DRIVER(framebuffer, n, draw_buffers_for(player.stage(), framebuffer, n, bufs).data())",
    ),
    # It names a window's buffers in words that a framebuffer object refuses, and is only a hint.
    (
        "(Invalidate|Discard)Framebuffer",
        "if (!is_stand_in_at(player.stage(), target)) gl::DRIVER(target, numAttachments, attachments)",
    ),
    (
        "Map(Named)?Buffer",
        "map_whole(player.features(), access, [=](GLenum chosen) { return gl::DRIVER({target|buffer}, chosen); })",
    ),
    (
        "Map(Named)?BufferRange",
        "map_range(player.features(), access, "
        "[=](GLbitfield chosen) { return gl::DRIVER({target|buffer}, offset, length, chosen); })",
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
    # Mesa raises the error that GL asks for, and takes the stride all the same.
    (".*Pointer|VertexArray.*Offset", "stride >= 0"),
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
    ("Begin", "player.lists().note_block(true)"),
    ("End", "player.lists().note_block(false)"),
    ("EndList", "if (features.is_mesa_22) player.lists().check_end()"),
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
    ("PushClientAttrib(Default)?", "player.client_memory().note_push(mask)"),
    ("PopClientAttrib", "player.client_memory().note_pop()"),
    ("InterleavedArrays", "player.client_memory().separate_interleaved()"),
    ("LinkProgram|ProgramBinary", "player.resources().forget({program|programObj})"),
]
