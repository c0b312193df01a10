"""What the mends of RDS's kinds share."""

from moto.rds.exceptions import RDSClientError


def refuse_if(condition, message, code="InvalidParameterCombination"):
    if condition:
        raise RDSClientError(code, message)


def check_final_snapshot(params):
    """A delete either names its final snapshot or skips it."""
    skips, name = params.get("SkipFinalSnapshot"), params.get("FinalDBSnapshotIdentifier")
    refuse_if(skips and name, "FinalDBSnapshotIdentifier cannot be specified with SkipFinalSnapshot")
    refuse_if(not skips and not name, "FinalDBSnapshotIdentifier is required unless SkipFinalSnapshot is specified")
