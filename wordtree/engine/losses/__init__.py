"""Where not every answer can be won: how few need be lost?"""
