import {
  addProfile,
  updateCharacter,
  createCharacter,
  findProfile,
  getCharacter,
  listCharacters,
  listProfiles,
  listTimelines,
  profileOf,
  startingState,
  type Caller,
  type CharacterRow,
  type ProfileRow,
  type TimelineRow,
} from '@mien/platform';
import { GraphQLJSONObject } from 'graphql-scalars';
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import { PageArgs, toConnection, type Connection } from '../connection';
import { personalityView } from '../personality-view';
import { plainInput } from '../plain-input';
import {
  Character,
  CharacterConnection,
  CharactersArgs,
  EmotionProfile,
  EmotionProfileConnection,
} from '../types/character';
import { FileArgs } from '../types/file-args';
import { Personality } from '../types/personality';
import { CreateCharacterInput, UpdateCharacterInput } from '../types/personality-input';
import { TimelineConnection } from '../types/timeline';

@Resolver(() => Character)
export class CharacterResolver {
  @Query(() => Character, { nullable: true })
  character(@Ctx() caller: Caller, @Arg('id', () => ID) id: string): Promise<CharacterRow | null> {
    return getCharacter(caller, id);
  }

  @Query(() => CharacterConnection, { description: 'Oldest first.' })
  characters(
    @Ctx() caller: Caller,
    @Args(() => CharactersArgs) { converses, ...page }: CharactersArgs,
  ): Promise<Connection<CharacterRow>> {
    return toConnection(listCharacters(caller, page, plainInput({ converses })));
  }

  @Mutation(() => Character)
  createCharacter(
    @Ctx() caller: Caller,
    @Arg('input', () => CreateCharacterInput) input: CreateCharacterInput,
  ): Promise<CharacterRow> {
    return createCharacter(caller, plainInput(input));
  }

  @Mutation(() => Character, {
    description:
      'Name, description and parameters hold for all its timelines; the personality only for new ones.',
  })
  updateCharacter(
    @Ctx() caller: Caller,
    @Arg('id', () => ID) id: string,
    @Arg('input', () => UpdateCharacterInput) input: UpdateCharacterInput,
  ): Promise<CharacterRow> {
    return updateCharacter(caller, id, plainInput(input));
  }

  @FieldResolver(() => Personality, { description: 'What each new timeline starts with.' })
  personality(@Ctx() caller: Caller, @Root() character: CharacterRow): Personality {
    return personalityView(caller, startingState(character), async () => character.parameters);
  }

  @FieldResolver(() => GraphQLJSONObject, { description: 'The constants of its psychology.' })
  parameters(@Root() character: CharacterRow): object {
    return character.parameters;
  }

  @FieldResolver(() => String, { description: 'The name of its emotion profile.' })
  async profile(@Ctx() caller: Caller, @Root() character: CharacterRow): Promise<string> {
    return (await profileOf(caller, character)).name;
  }

  @FieldResolver(() => TimelineConnection, { description: 'Newest first.' })
  timelines(
    @Ctx() caller: Caller,
    @Root() character: CharacterRow,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<TimelineRow>> {
    return toConnection(listTimelines(caller, { characterId: character._id }, page));
  }
}

@Resolver()
export class ProfileResolver {
  @Query(() => EmotionProfile, {
    nullable: true,
    description: 'The latest version with this name, or the one with this hash.',
  })
  emotionProfile(
    @Ctx() caller: Caller,
    @Arg('name', () => String) name: string,
  ): Promise<ProfileRow | null> {
    return findProfile(caller, name);
  }

  @Query(() => EmotionProfileConnection, {
    description: "The shipped ones and the workspace's own.",
  })
  emotionProfiles(
    @Ctx() caller: Caller,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<ProfileRow>> {
    return toConnection(listProfiles(caller, page));
  }

  @Mutation(() => EmotionProfile, {
    description: 'Adds a profile or a new version. Existing characters keep theirs.',
  })
  addEmotionProfile(
    @Ctx() caller: Caller,
    @Args(() => FileArgs) file: FileArgs,
  ): Promise<ProfileRow> {
    return addProfile(caller, file);
  }
}
