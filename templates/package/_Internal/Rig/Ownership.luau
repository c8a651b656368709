--!strict
-- Reads and sets a body's network owner.
--
-- The server never takes a body with SetNetworkOwner(nil). That call could not be told from the
-- game's own, so undoing it would undo the game's too.

local Authority = require("./Authority")
local Handover = require("../Model/Sync/Handover")
local Rig = require("../Rig")

local VELOCITY_NUDGE = Vector3.new(0, 0.001, 0) -- studs/s; writing an equal velocity has no effect

--- What the server knows of a body's ownership, from a reaction's start until its Humanoid is
--- restored.
export type Lease = {
	Handover: Handover.Handover,
	Root: BasePart?,
	Owner: Player?,
	IsNpc: boolean,
	IsOwnerSet: boolean, -- by a script, and not automatically
	AreLimbsSet: boolean, -- to that same owner, after they came loose
	LentTo: Player?, -- against whose MaxPerDriver it counts
	LentParts: { [BasePart]: boolean }, -- the character's parts when that loan began
	IsWelded: boolean, -- to a part outside the character, at the last scan
	ScannedMass: number?, -- of the root's assembly, at the last scan
	NextScanTick: number,
	LinkedUntilTick: number, -- a constraint to a part outside the character is assumed until then
}

local Ownership = {}

--- Whether a part's owner may be read and set. Under server authority, none may.
function Ownership.canChoose(part: BasePart): boolean
	return not Authority.isServer() and (part:CanSetNetworkOwnership())
end

--- Returns the root part of `model`, or nil if that is not in Workspace.
function Ownership.findRoot(model: Model): BasePart?
	local root = model:FindFirstChild("HumanoidRootPart")
	return if root and root:IsA("BasePart") and root:IsDescendantOf(workspace) then root else nil
end

--- Returns the player who simulates `root` (nil for the server), whether that is the engine's
--- automatic choice, and whether the assembly of `root` is anchored.
function Ownership.read(root: BasePart): (Player?, boolean, boolean)
	if Ownership.canChoose(root) then
		return root:GetNetworkOwner() :: Player?, root:GetNetworkOwnershipAuto(), false
	end
	local assemblyRoot = root.AssemblyRootPart
	return nil, false, not Authority.isServer() or not assemblyRoot or assemblyRoot.Anchored
end

--- Gives the assembly of `part`, which is owned automatically, to the server. Its ownership stays
--- automatic: the engine keeps it on the server for about 3 s after a change to its velocity.
function Ownership.take(part: BasePart)
	if Ownership.canChoose(part) and part:GetNetworkOwner() then
		part.AssemblyLinearVelocity = Rig.velocityOf(part) + VELOCITY_NUDGE
	end
end

--- Makes automatic each assembly of `parts` that is still set to `borrower`. A limb that is loose
--- or cut off, or a tool that was dropped, is an assembly of its own.
function Ownership.endLoan(parts: { [BasePart]: boolean }, borrower: Player)
	for part in parts do
		local isLent = part.AssemblyRootPart == part
			and Ownership.canChoose(part)
			and part:GetNetworkOwner() == borrower
		if isLent and not part:GetNetworkOwnershipAuto() then
			part:SetNetworkOwnershipAuto()
		end
	end
end

--- Takes each loose limb of `rig`. An assembly that has split off has an owner of its own.
function Ownership.takeLimbs(rig: Rig.Rig)
	for _, limb in rig.Limbs do
		if limb.Loosened then
			Ownership.take(limb.Part)
		end
	end
end

return table.freeze(Ownership)
