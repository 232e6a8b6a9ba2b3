"""A referee's aid for tabletop wargames. Every module is internal: see docs/contract.md."""
