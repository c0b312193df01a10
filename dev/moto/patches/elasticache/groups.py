"""Subnet groups and parameter groups. All families have the same few parameters."""

from moto.core.responses import ActionResult, EmptyResult
from moto.ec2.exceptions import InvalidSubnetIdError
from moto.ec2.models import ec2_backends
from moto.elasticache.exceptions import ElastiCacheException

from .base import CLUSTER, PARAMETERS, SUBNETS, Base, Item, pick, refuse_if

DEFAULTS = {
    "activedefrag": "no",
    "maxmemory-policy": "volatile-lru",
    "notify-keyspace-events": None,
    "reserved-memory": None,
    "reserved-memory-percent": "25",
    "tcp-keepalive": "300",
    "timeout": "0",
}
ABOUT_EACH = {
    "AllowedValues": "any",
    "ChangeType": "immediate",
    "DataType": "string",
    "Description": "A setting of the engine",
    "IsModifiable": True,
    "MinimumEngineVersion": "6.0.0",
}


class SubnetGroups(Base):
    def _sent_subnets(self) -> Item:
        refuse_if(not self.params["SubnetIds"], "A group needs a subnet.", "InvalidParameterValue")
        ec2 = ec2_backends[self.current_account][self.region]
        try:
            subnets = [ec2.get_subnet(each) for each in self.params["SubnetIds"]]
        except InvalidSubnetIdError:
            raise ElastiCacheException("InvalidSubnet", "Some input subnets are invalid.") from None
        refuse_if(len({each.vpc_id for each in subnets}) != 1, "The subnets must be in one VPC.", "InvalidSubnet")
        shown = [{"SubnetIdentifier": each.id, "SubnetAvailabilityZone": {"Name": each.availability_zone}} for each in subnets]
        return {"VpcId": subnets[0].vpc_id, "Subnets": shown}

    def create_cache_subnet_group(self) -> ActionResult:
        item = {**pick(self.params, "CacheSubnetGroupDescription"), **self._sent_subnets()}
        return ActionResult({SUBNETS.noun: self._add(SUBNETS, item, slow=False).item})

    def describe_cache_subnet_groups(self) -> ActionResult:
        return self._describe(SUBNETS, lambda each: each.item)

    def modify_cache_subnet_group(self) -> ActionResult:
        item = self._find(SUBNETS).item
        item.update(self._sent_subnets() if "SubnetIds" in self.params else {})
        item.update(pick(self.params, "CacheSubnetGroupDescription"))
        return ActionResult({SUBNETS.noun: item})

    def delete_cache_subnet_group(self) -> ActionResult:
        name = self._find(SUBNETS).item[SUBNETS.key]
        is_used = any(each.get(SUBNETS.key) == name for each in self._items(CLUSTER))
        refuse_if(is_used, f"Cache subnet group {name} is currently in use by a cache cluster.", "CacheSubnetGroupInUse")
        del self._all(SUBNETS)[name]
        return EmptyResult()


class ParameterGroups(Base):
    def create_cache_parameter_group(self) -> ActionResult:
        item = {**pick(self.params, "CacheParameterGroupFamily Description"), "IsGlobal": False, "overrides": {}}
        return ActionResult({PARAMETERS.noun: self._add(PARAMETERS, item, slow=False).item})

    def describe_cache_parameter_groups(self) -> ActionResult:
        return self._describe(PARAMETERS, lambda each: each.item)

    def describe_cache_parameters(self) -> ActionResult:
        overrides = self._find(PARAMETERS).item["overrides"]
        parameters = [
            {**ABOUT_EACH, "ParameterName": name, "ParameterValue": value, "Source": "user" if name in overrides else "system"}
            for name, value in {**DEFAULTS, **overrides}.items()
        ]
        return ActionResult({"Parameters": [each for each in parameters if self.params.get("Source") in (None, each["Source"])]})

    def _set_parameters(self, values: Item) -> ActionResult:
        item = self._find(PARAMETERS).item
        refuse_if(not 0 < len(values) <= 20, "Give from 1 to 20 parameters.", "InvalidParameterValue")
        refuse_if(values.keys() - DEFAULTS.keys(), "Could not find a parameter of that name.", "InvalidParameterValue")
        merged = {**item["overrides"], **values}
        if "reserved-memory-percent" in values:
            merged.pop("reserved-memory", None)
        item["overrides"] = {name: value for name, value in merged.items() if value != DEFAULTS[name]}
        return ActionResult(item)

    def modify_cache_parameter_group(self) -> ActionResult:
        return self._set_parameters({each["ParameterName"]: each["ParameterValue"] for each in self.params["ParameterNameValues"]})

    def reset_cache_parameter_group(self) -> ActionResult:
        sent = [each["ParameterName"] for each in self.params.get("ParameterNameValues") or []]
        refuse_if("reserved-memory" in sent, "Parameter reserved-memory doesn't exist", "InvalidParameterValue")
        names = DEFAULTS if self.params.get("ResetAllParameters") else sent
        return self._set_parameters({name: DEFAULTS.get(name) for name in names})

    def delete_cache_parameter_group(self) -> ActionResult:
        name = self._find(PARAMETERS).item[PARAMETERS.key]
        is_used = any(each.get(PARAMETERS.key) == name for each in self._items(CLUSTER))
        refuse_if(is_used, f"One or more cache clusters are still members of this parameter group {name}.", PARAMETERS.busy)
        del self._all(PARAMETERS)[name]
        return EmptyResult()
