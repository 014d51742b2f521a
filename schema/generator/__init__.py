"""Generates glreel's wrappers, decoders and metadata from the GL registry."""
