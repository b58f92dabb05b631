"""Can a position be won at all?"""
